package org.veilcard.applet;

/** The profile {@code wallet}: the two schemes of Europe's identity wallet. */
public final class WalletApplet extends BaseApplet {
  private WalletApplet() {}

  public static void install(byte[] parameters, short offset, byte length) {
    new WalletApplet().finishInstall(parameters, offset);
  }

  @Override
  void addSchemes(Schemes schemes, Parts parts) {
    schemes.add(Schemes.BBS, new Bbs(parts));
    schemes.add(Schemes.SD_JWT, new SdJwt(parts));
  }

  @Override
  Extension documents(Dispatcher dispatcher) {
    return new DocumentCommands(dispatcher);
  }
}
