package org.veilcard.bench.calibration;

import java.io.IOException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.veilcard.bench.timing.Lookalike;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.ReaderTransport;
import org.veilcard.card.Transport;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.meter.ReaderLink;

/**
 * What a card shows of itself without a PIN or key, and what the reader knows of it.
 *
 * @param info what Veilcard's application announces, if the card has it
 * @param link the likeliest link; PC/SC does not tell a contactless one's rate
 * @param facts the same in words, for the head of a price list
 */
public record ChipSurvey(Optional<CardInfo> info, ReaderLink link, Map<String, String> facts) {
  /**
   * Selects Veilcard's application, and has a blank one test itself so that it knows its routes.
   *
   * @param source the simulated card or the reader itself
   * @param traced the same, perhaps behind a trace
   * @param place the name of the reader
   */
  public static ChipSurvey of(Transport source, Transport traced, String place) throws IOException {
    Optional<CardInfo> info = describe(traced);
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("chip", info.map(CardInfo::platform).orElse("without Veilcard") + identity(source));
    facts.put("reader", place);
    facts.put("APDUs", source.carriesExtendedLength() ? "extended" : "short");
    if (info.isPresent()) {
      facts.put("schemes", words(info.get().schemes()));
      facts.put("routes", words(info.get().routes()));
    }
    return new ChipSurvey(info, Lookalike.linkOf(source), facts);
  }

  /** A card without Veilcard is taken for a Java Card. */
  public Platform platform() {
    return info.map(Lookalike::platformOf).orElse(Platform.JAVA_CARD);
  }

  private static Optional<CardInfo> describe(Transport transport) throws IOException {
    Card card;
    try {
      card = Card.connect(transport);
    } catch (CardRefusedException e) {
      if (e.reason() == CardRefusedException.Reason.NO_APPLICATION) {
        return Optional.empty();
      }
      throw e;
    }
    if (card.info().state() == CardInfo.State.BLANK && card.info().schemes().isEmpty()) {
      card.selfTest();
      card = Card.connect(transport);
    }
    return Optional.of(card.info());
  }

  private static String identity(Transport source) {
    if (source instanceof ReaderTransport reader) {
      return " %s ATR %s"
          .formatted(reader.protocol(), HexFormat.of().withUpperCase().formatHex(reader.atr()));
    }
    return source instanceof SimulatedCard simulated
        ? " simulated as " + simulated.meter().chip().name()
        : "";
  }

  private static String words(Collection<?> constants) {
    return constants.isEmpty()
        ? "none"
        : constants.stream()
            .map(each -> each.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
            .sorted()
            .collect(Collectors.joining(" "));
  }
}
