package org.veilcard.applet;

/** The profile {@code pilot}: the schemes of passes and rides, and nothing more. */
public final class PilotApplet extends BaseApplet {
  private PilotApplet() {}

  public static void install(byte[] parameters, short offset, byte length) {
    new PilotApplet().finishInstall(parameters, offset);
  }

  @Override
  void addSchemes(Schemes schemes, Parts parts) {
    schemes.add(Schemes.UPROVE_P256, new UProve(new CurveGroup(parts)));
    schemes.add(Schemes.BBS, new Bbs(parts));
  }
}
