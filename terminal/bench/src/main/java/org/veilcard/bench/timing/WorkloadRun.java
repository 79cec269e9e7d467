package org.veilcard.bench.timing;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.EntryReply;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.GateSession;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;

/** One pass of a workload over a card. Each operation has a session of its own, and is verified. */
final class WorkloadRun {
  private final Probe probe;
  private final Attendant attendant;
  private final Workload workload;
  private final Results results;
  private PoolUse unprepared = new PoolUse(0, 0, 0, 0);

  /** A card remembers its last station from one run to the next. */
  private int station = ThreadLocalRandom.current().nextInt(Short.MAX_VALUE);

  WorkloadRun(Probe probe, Attendant attendant, Workload workload, Results results) {
    this.probe = probe;
    this.attendant = attendant;
    this.workload = workload;
    this.results = results;
  }

  /** Leaves the credential on the card. */
  void perform() throws IOException {
    if (!attempt(Step.ISSUE, 0, this::issue)) {
      return;
    }
    for (Step step : workload.showings()) {
      for (int disclosed : workload.disclosed()) {
        Request request = workload.request(disclosed);
        if (step == Step.TAP_UNPREPARED) {
          tapAndRefill(disclosed, request);
        } else if (!step.usesPrepared()
            || attempt(Step.PREPARE, disclosed, row -> prepare(row, request))) {
          attempt(step, disclosed, row -> show(row, request));
        }
      }
    }
  }

  private boolean attempt(Step step, int disclosed, Attendant.Operation operation)
      throws IOException {
    TimedRow.Key key =
        new TimedRow.Key(
            workload.scheme(),
            step,
            workload.attributes(),
            disclosed,
            Optional.empty(),
            workload.issuer().type().isPass());
    return attendant.attempt(results.row(key), operation);
  }

  /** Issues the credential, or its first token, to a card that does not yet hold the key. */
  private void issue(TimedRow row) throws IOException {
    Card card = unlocked();
    long before = freeBytes(card);
    probe.restart();
    card.issue(workload.issuer(), workload.values());
    Sample sample = probe.sample();
    long after = freeBytes(card);
    long token = 0;
    if (workload.scheme().has(Capability.TOKENS)) {
      Batch pair = Batch.of(2);
      card.issue(
          workload.issuer(),
          workload.values(),
          pair,
          progress -> {
            if (progress.done() == pair.tokens()) {
              row.addFurtherToken(probe.sample());
            }
            probe.restart();
          });
      token = (after - freeBytes(card)) / pair.tokens();
    }
    unprepared = new PoolUse(before, before - after - token, token, 0);
    row.setStorage(unprepared);
    row.add(sample);
  }

  private void prepare(TimedRow row, Request request) throws IOException {
    restock(1);
    Card card = unlocked();
    long before = freeBytes(card);
    probe.restart();
    card.prepare(request, 1, progress -> {});
    Sample sample = probe.sample();
    boolean copiesToken = card.info().platform().equals("Java Card");
    row.setStorage(unprepared.prepared(before - freeBytes(card), copiesToken));
    row.add(sample);
  }

  private void show(TimedRow row, Request request) throws IOException {
    Step step = row.key().step();
    if (!step.usesPrepared()) {
      restock(1);
    }
    if (step == Step.TAP) {
      requireKind(tap(request).wasPrepared());
    } else {
      requireKind(probe.present().show(request).prepared() == step.usesPrepared());
    }
    row.add(probe.sample());
  }

  private void tapAndRefill(int disclosed, Request request) throws IOException {
    attempt(
        Step.TAP_UNPREPARED,
        disclosed,
        row -> {
          restock(1);
          requireKind(!tap(request).wasPrepared());
          row.add(probe.sample());
        });
    attempt(Step.REFILL, disclosed, row -> refill(row, request));
  }

  /** Only the next tap shows whether the card refilled, and it leaves nothing prepared behind. */
  private void refill(TimedRow row, Request request) throws IOException {
    restock(2);
    GateSession gate = tap(request).gate();
    probe.restart();
    gate.refill();
    Sample sample = probe.sample();
    if (tap(request).wasPrepared()) {
      row.add(sample);
    } else {
      row.setUnsupported();
    }
  }

  private record Admission(GateSession gate, boolean wasPrepared) {}

  /** Each tap is at a new station, or the card would take it for passback. */
  private Admission tap(Request request) throws IOException {
    Verifier verifier = new Verifier();
    Challenge challenge = verifier.challenge(request);
    GateSession gate = probe.presentAtGate(attendant.gateKeys());
    EntryRequest entry =
        new EntryRequest(challenge.nonce(), 1, ++station, 0, List.of(), List.of(request));
    EntryReply reply = gate.enter(entry, true);
    EntryReply.ShownCandidate shown =
        reply
            .shown()
            .orElseThrow(
                () -> new IOException("The card declined the gate: " + reply.outcome() + "."));
    verifier.verify(challenge, shown.proof());
    gate.acknowledge(true);
    return new Admission(gate, shown.readiness() == EntryReply.Readiness.PREPARED);
  }

  private static void requireKind(boolean asExpected) throws IOException {
    if (!asExpected) {
      throw new IOException("The card's showing was not of the kind being timed. Run it again.");
    }
  }

  /** Tokens come only as they are needed, so that a small pool can run a long workload. */
  private void restock(int tokens) throws IOException {
    if (workload.scheme().has(Capability.TOKENS)) {
      Card card = unlocked();
      String typeId = workload.issuer().publicHalf().typeId();
      int held =
          card.list().value().stream()
              .filter(c -> c.typeId().equals(typeId))
              .mapToInt(StoredCredential::tokens)
              .sum();
      for (; held < tokens; held++) {
        card.issue(workload.issuer(), workload.values());
      }
    }
  }

  private Card unlocked() throws IOException {
    Card card = probe.present();
    attendant.unlock(card);
    return card;
  }

  private static long freeBytes(Card card) throws IOException {
    return card.status().value().freeBytes();
  }
}
