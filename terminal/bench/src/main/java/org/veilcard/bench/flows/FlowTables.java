package org.veilcard.bench.flows;

import java.util.List;
import java.util.Locale;
import org.veilcard.bench.render.Grid;
import org.veilcard.credentials.Scheme;

/** The wallet's and the server's figures, as people read them. */
public final class FlowTables {
  /** The schemes that are timed unless others are named. */
  public static final List<Scheme> USUAL_SCHEMES =
      List.of(Scheme.SD_JWT, Scheme.BBS, Scheme.UPROVE_P256, Scheme.IDEMIX_2048);

  /** Where the published figures are from. */
  public static final String SOURCE =
      "Lagos, Spinellis and Alexopoulos, \"Measuring the Performance of Candidate Verifiable Credential"
          + " Schemes for the EU Digital Identity Wallet\"";

  /** Their mean times in ms: a wallet on four devices, and a verifier on a desktop. */
  private record SoftwareWallet(
      Scheme scheme,
      int attributes,
      int desktop,
      int phone,
      int raspberryPi,
      int watch,
      String verifier) {}

  private static final List<SoftwareWallet> PUBLISHED =
      List.of(
          new SoftwareWallet(Scheme.SD_JWT, 5, 3, 28, 55, 73, "under 1"),
          new SoftwareWallet(Scheme.SD_JWT, 10, 3, 24, 42, 60, "under 1"),
          new SoftwareWallet(Scheme.BBS, 5, 44, 164, 879, 1_273, "7"),
          new SoftwareWallet(Scheme.BBS, 10, 48, 189, 1_037, 1_516, "7"));

  private FlowTables() {}

  /** Each flow by party. */
  public static Grid flows(List<FlowTime> times) {
    Grid grid =
        Grid.of(
            2,
            "Scheme",
            "Flow",
            "Attributes",
            "Issuer or verifier",
            "Wallet's computer",
            "Card, modelled",
            "Payload, bytes");
    for (FlowTime time : times) {
      grid.add(
          time.scheme(),
          time.flow(),
          time.attributes(),
          tenths(time.serverMs()),
          tenths(time.walletMs()),
          card(time),
          time.payloadBytes());
    }
    return grid;
  }

  /** The presentations for which others timed a wallet without a secure element. */
  public static Grid besidePublished(List<FlowTime> times) {
    Grid grid =
        Grid.of(
            1,
            "Presenting",
            "Attributes",
            "Our card, modelled",
            "Their desktop",
            "Phone",
            "Raspberry Pi Zero",
            "Watch",
            "Their verifier");
    for (SoftwareWallet theirs : PUBLISHED) {
      times.stream()
          .filter(
              ours ->
                  ours.disclosed() > 0
                      && ours.scheme() == theirs.scheme()
                      && ours.attributes() == theirs.attributes())
          .forEach(
              ours ->
                  grid.add(
                      ours.scheme(),
                      ours.attributes(),
                      card(ours),
                      theirs.desktop(),
                      theirs.phone(),
                      theirs.raspberryPi(),
                      theirs.watch(),
                      theirs.verifier()));
    }
    return grid;
  }

  /** Presentations verified each second. */
  public static Grid rates(List<LoadBenchmark.Rate> rates) {
    Grid grid = Grid.of(1, "Scheme", "Clients", "Verified each second", "Server's CPU ms for each");
    rates.forEach(
        rate ->
            grid.add(rate.scheme(), rate.clients(), rate.perSecond(), tenths(rate.serverCpuMs())));
    return grid;
  }

  /** Memory over a long run. */
  public static Grid memory(List<LoadBenchmark.Memory> checkpoints) {
    Grid grid = Grid.of(1, "Scheme", "Presentations", "Heap, MB", "Database, MB");
    checkpoints.forEach(
        each ->
            grid.add(
                each.scheme(),
                each.presentations(),
                tenths(each.heapMb()),
                tenths(each.databaseMb())));
    return grid;
  }

  private static String card(FlowTime time) {
    return Grid.number(time.cardMs()) + " to " + Grid.number(time.slowCardMs());
  }

  private static String tenths(double value) {
    return String.format(Locale.ROOT, "%,.1f", value);
  }
}
