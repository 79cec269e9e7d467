package org.veilcard.applet;

/** The profile {@code uprove}: U-Prove in both groups, with its extensions. */
public final class UProveApplet extends BaseApplet {
  private UProveApplet() {}

  public static void install(byte[] parameters, short offset, byte length) {
    new UProveApplet().finishInstall(parameters, offset);
  }

  @Override
  void addSchemes(Schemes schemes, Parts parts) {
    schemes.add(Schemes.UPROVE_P256, new ExtendedUProve(new CurveDevice(parts)));
    schemes.add(Schemes.UPROVE_2048, new ExtendedUProve(new SubgroupDevice(parts)));
  }

  @Override
  Extension tokenStatements(Dispatcher dispatcher) {
    return new StatementShowing(dispatcher);
  }
}
