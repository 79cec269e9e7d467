package org.veilcard.bench.timing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.ReaderTransport;
import org.veilcard.card.Transport;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.ReaderLink;

/** Finds the simulated card that computes and talks as a given card does. */
public final class Lookalike {
  /** A scheme or a kind of proof outweighs all routes, so that those alone choose the profile. */
  private static final int WEIGHT_OF_AN_ABILITY = 100;

  private Lookalike() {}

  /** The platform that a card announces. */
  public static Platform platformOf(CardInfo info) {
    return info.platform().equals("MULTOS") ? Platform.MULTOS : Platform.JAVA_CARD;
  }

  /** PC/SC does not tell the rate of a contactless link, so that is taken to be 424 kbit/s. */
  public static ReaderLink linkOf(Transport card) {
    if (card instanceof SimulatedCard simulated) {
      return simulated.meter().link();
    }
    boolean contactless = card instanceof ReaderTransport reader && reader.looksContactless();
    return contactless ? ReaderLink.ISO14443_424 : ReaderLink.CONTACT;
  }

  /**
   * The specification whose self-test comes nearest to what this card announces. A self-test is the
   * only thing that knows which quirk leads to which route, so this tries them one by one.
   */
  public static CardSpec of(CardInfo info, Transport card) throws IOException {
    CardSpec spec = CardSpec.of(platformOf(info));
    if (card instanceof ReaderTransport reader && reader.protocol().equals("T=0")) {
      spec = spec.with(Quirk.T0);
    } else if (spec.carriesExtendedLength() && !card.carriesExtendedLength()) {
      spec = spec.with(Quirk.SHORT_APDUS);
    }
    if (spec.platform() == Platform.MULTOS) {
      return spec.withUnprotected(
          info.routes().contains(CardInfo.Route.SECRET_EXPONENTS_UNPROTECTED));
    }
    List<UnaryOperator<CardSpec>> changes = new ArrayList<>();
    for (Profile profile : Profile.values()) {
      changes.add(each -> each.withProfile(profile));
    }
    for (Quirk quirk : Quirk.values()) {
      changes.add(each -> each.with(quirk));
    }
    long best = differences(spec, info);
    for (int i = 0; i < changes.size() && best > 0; i++) {
      CardSpec candidate = changes.get(i).apply(spec);
      long differences = differences(candidate, info);
      if (differences < best) {
        spec = candidate;
        best = differences;
      }
    }
    return spec;
  }

  /** What such a card announces after its self-test. */
  static CardInfo infoOf(CardSpec spec) throws IOException {
    try (SimulatedCard card = SimulatedCard.blank(spec)) {
      Card.connect(card).selfTest();
      return Card.connect(card).info();
    }
  }

  private static long differences(CardSpec spec, CardInfo wanted) {
    try {
      CardInfo info = infoOf(spec);
      return differences(info.routes(), wanted.routes())
          + WEIGHT_OF_AN_ABILITY * differences(info.schemes(), wanted.schemes())
          + WEIGHT_OF_AN_ABILITY * differences(info.proofs(), wanted.proofs());
    } catch (IOException cannotRunTheApplet) {
      return Long.MAX_VALUE;
    }
  }

  private static long differences(Set<?> some, Set<?> others) {
    return some.size() + others.size() - 2 * some.stream().filter(others::contains).count();
  }
}
