package org.veilcard.applet;

/** The profile {@code pilot-idemix}: a pilot's passes and rides, for chips without BBS's curve. */
public final class PilotIdemixApplet extends BaseApplet {
  private PilotIdemixApplet() {}

  public static void install(byte[] parameters, short offset, byte length) {
    new PilotIdemixApplet().finishInstall(parameters, offset);
  }

  @Override
  void addSchemes(Schemes schemes, Parts parts) {
    Idemix.addBothSizes(schemes, parts);
    schemes.add(Schemes.UPROVE_P256, new UProve(new CurveGroup(parts)));
  }
}
