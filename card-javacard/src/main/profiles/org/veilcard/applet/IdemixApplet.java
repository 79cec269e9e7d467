package org.veilcard.applet;

/** The profile {@code idemix}: Idemix at both sizes, without compound proofs. */
public final class IdemixApplet extends BaseApplet {
  private IdemixApplet() {}

  public static void install(byte[] parameters, short offset, byte length) {
    new IdemixApplet().finishInstall(parameters, offset);
  }

  @Override
  void addSchemes(Schemes schemes, Parts parts) {
    Idemix.addBothSizes(schemes, parts);
  }
}
