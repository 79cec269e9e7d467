package org.veilcard.bench.flows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.veilcard.credentials.Scheme;
import org.veilcard.server.Invitation;
import org.veilcard.server.wallet.CardWallet;

/** Issues one credential to a new card and presents it, and times each party apart. */
public final class FlowBenchmark {
  /** What the wallet does with a link. */
  private interface Errand {
    void run(Invitation invitation) throws IOException;
  }

  private final Venue venue;
  private final int attributes;
  private final CardWallet wallet = new CardWallet();

  private FlowBenchmark(Venue venue, int attributes) {
    this.venue = venue;
    this.attributes = attributes;
  }

  /** The median issuance and the median presentation of some runs, after as many to warm up. */
  public static List<FlowTime> run(Scheme scheme, int attributes, int runs) throws IOException {
    List<FlowTime> issuances = new ArrayList<>();
    List<FlowTime> presentations = new ArrayList<>();
    try (Venue venue = new Venue(scheme, attributes)) {
      FlowBenchmark benchmark = new FlowBenchmark(venue, attributes);
      for (int run = 0; run < 2 * runs; run++) {
        try (MeteredHolder holder = new MeteredHolder()) {
          issuances.add(benchmark.issue(holder));
          presentations.add(benchmark.present(holder));
        }
      }
    }
    return List.of(
        median(issuances.subList(runs, 2 * runs)), median(presentations.subList(runs, 2 * runs)));
  }

  private FlowTime issue(MeteredHolder holder) throws IOException {
    return time(
        "issue", 0, holder, () -> venue.offer(1), offer -> wallet.accept(offer.link(), holder, 1));
  }

  /** The wallet throws unless the server has verified the presentation. */
  private FlowTime present(MeteredHolder holder) throws IOException {
    return time(
        "present",
        venue.disclosed(),
        holder,
        venue::request,
        request -> wallet.present(request.link(), holder));
  }

  private FlowTime time(
      String flow, int disclosed, MeteredHolder holder, Supplier<Invitation> invite, Errand errand)
      throws IOException {
    holder.restart();
    long bytesBefore = wallet.payloadBytes();
    CpuTimes before = CpuTimes.now();
    double start = CpuTimes.ofThisThreadMs();
    Invitation invitation = invite.get();
    double invited = CpuTimes.ofThisThreadMs();
    errand.run(invitation);
    double end = CpuTimes.ofThisThreadMs();
    CpuTimes after = CpuTimes.now();
    return new FlowTime(
        venue.scheme(),
        flow,
        attributes,
        disclosed,
        invited - start + after.serverMsSince(before),
        end - invited - holder.simulatorCpuMs() + after.httpClientMsSince(before),
        holder.cardMs(),
        holder.slowCardMs(),
        invitation.link().length() + wallet.payloadBytes() - bytesBefore);
  }

  private static FlowTime median(List<FlowTime> runs) {
    FlowTime first = runs.get(0);
    return new FlowTime(
        first.scheme(),
        first.flow(),
        first.attributes(),
        first.disclosed(),
        median(runs, FlowTime::serverMs),
        median(runs, FlowTime::walletMs),
        median(runs, FlowTime::cardMs),
        median(runs, FlowTime::slowCardMs),
        Math.round(median(runs, FlowTime::payloadBytes)));
  }

  private static double median(List<FlowTime> runs, ToDoubleFunction<FlowTime> part) {
    return runs.stream().mapToDouble(part).sorted().toArray()[runs.size() / 2];
  }
}
