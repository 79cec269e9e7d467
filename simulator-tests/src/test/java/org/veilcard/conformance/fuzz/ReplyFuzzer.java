package org.veilcard.conformance.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.conformance.fixture.Samples.NOON;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.VALUES;
import static org.veilcard.credentials.Scheme.BBS;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;
import static org.veilcard.credentials.Scheme.UPROVE_P256;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.EntryReply;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.conformance.fixture.PowerCuts;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.conformance.fixture.Wiretap;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;

/**
 * Plays a card's recorded replies back to the terminal, spoilt as a fuzzer's input dictates. The
 * terminal may accept, refuse or report a faulty card; any other exception is a finding.
 */
final class ReplyFuzzer {
  private record Recording(
      PowerCuts.Operation operation, List<Exchange> exchanges, boolean extended) {}

  private final List<Recording> recordings = new ArrayList<>();
  private final Map<EntryRequest, byte[]> entries = new LinkedHashMap<>();

  /** Records the operations on two empty cards. */
  ReplyFuzzer(TestCard open, TestCard operator) throws IOException {
    for (Scheme scheme : List.of(IDEMIX_1024, UPROVE_P256, BBS)) {
      if (open.connect().info().schemes().contains(scheme)) {
        capture(open, operator, Samples.issuer(scheme, Samples.PASS));
      }
    }
    capture(open, Card::status);
    capture(open, Card::selfTest);
    capture(open, Card::log);
    capture(open, card -> card.audit(List.of()));
    capture(operator, card -> card.openDesk(Samples.desk(), Samples.DESK_SECRET));
    capture(operator, card -> card.openDesk(Samples.desk()));
    capture(operator, card -> card.openHolder(Samples.HOLDER));
  }

  /** Whether the terminal objected. */
  boolean run(Dice dice) {
    try {
      if (dice.below(8) == 0) {
        EntryRequest entry = dice.among(List.copyOf(entries.keySet()));
        EntryReply.parse(entry, dice.spoil(entries.get(entry), 4096));
      } else {
        Recording recording = dice.among(recordings);
        perform(new Playback(recording, dice), recording.operation());
      }
      return false;
    } catch (IOException | RefusedException e) {
      assertThat(e.getMessage()).isNotBlank().doesNotContain("null", "\n", "\033");
      return true;
    }
  }

  private void capture(TestCard open, TestCard operator, Issuer issuer) throws IOException {
    Request request = issuer.request("zone", "note");
    open.asUser().setLog(true);
    capture(open, card -> card.issue(issuer, VALUES));
    capture(open, card -> card.prepare(request, 1, step -> {}));
    capture(open, card -> card.show(request));

    operator.asDesk().issue(issuer, VALUES);
    EntryRequest entry = Samples.entry(NOON + 3600L * entries.size(), request);
    entries.put(entry, operator.asGate().session().call(Samples.enterCommand(entry)));
  }

  private void capture(TestCard card, PowerCuts.Operation operation) throws IOException {
    Wiretap tap = new Wiretap(card);
    perform(tap, operation);
    recordings.add(new Recording(operation, tap.exchanges(), tap.carriesExtendedLength()));
  }

  private static void perform(Transport transport, PowerCuts.Operation operation)
      throws IOException {
    Card card = Card.connect(transport);
    if (card.info().state() == CardInfo.State.OPEN) {
      card.verifyPin(PIN);
    }
    operation.run(card);
  }

  /** Spoils one response, and once the recording is over repeats its last for ever. */
  private static final class Playback implements Transport {
    private final Recording recording;
    private final Dice dice;
    private final int target;
    private int next;

    Playback(Recording recording, Dice dice) {
      this.recording = recording;
      this.dice = dice;
      List<Exchange> all = recording.exchanges();
      target =
          dice.among(
              IntStream.range(0, all.size())
                  .filter(i -> i == 1 || all.get(i).response().length > 2)
                  .boxed()
                  .toList());
    }

    @Override
    public Exchange transmit(byte[] command) {
      Exchange real = recording.exchanges().get(Math.min(next, recording.exchanges().size() - 1));
      return next++ == target ? new Exchange(command, spoil(real.response()), real.timing()) : real;
    }

    private byte[] spoil(byte[] response) {
      if (dice.below(4) == 0) {
        return dice.spoil(response, 4096);
      }
      int end = response.length - 2;
      return new FieldWriter()
          .bytes(dice.spoil(Arrays.copyOf(response, end), 4096))
          .bytes(Arrays.copyOfRange(response, end, end + 2))
          .toBytes();
    }

    @Override
    public boolean carriesExtendedLength() {
      return recording.extended();
    }

    @Override
    public void close() {}
  }
}
