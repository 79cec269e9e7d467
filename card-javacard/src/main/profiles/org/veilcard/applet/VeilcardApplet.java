package org.veilcard.applet;

/** The profile {@code full}: every scheme and every kind of proof. */
public final class VeilcardApplet extends BaseApplet {
  private VeilcardApplet() {}

  public static void install(byte[] parameters, short offset, byte length) {
    new VeilcardApplet().finishInstall(parameters, offset);
  }

  @Override
  void addSchemes(Schemes schemes, Parts parts) {
    Idemix.addBothSizes(schemes, parts);
    schemes.add(Schemes.UPROVE_P256, new ExtendedUProve(new CurveDevice(parts)));
    schemes.add(Schemes.UPROVE_2048, new ExtendedUProve(new SubgroupDevice(parts)));
    schemes.add(Schemes.BBS, new Bbs(parts));
    schemes.add(Schemes.SD_JWT, new SdJwt(parts));
  }

  @Override
  Extension compoundProofs(Dispatcher dispatcher) {
    return new Compound(dispatcher);
  }

  @Override
  Extension tokenStatements(Dispatcher dispatcher) {
    return new StatementShowing(dispatcher);
  }

  @Override
  Extension documents(Dispatcher dispatcher) {
    return new DocumentCommands(dispatcher);
  }
}
