package org.veilcard.card;

import java.io.IOException;
import java.util.List;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Request;

/** ENTER and ACKNOWLEDGE, on a card whose gate channel is open. */
@SuppressWarnings("ArrayRecordComponent") // Carriers of wire fields; nothing compares two.
public final class GateSession {
  private static final int UNFINISHED = 0x10;

  private final SelectedCard session;

  /**
   * A gate's request. To finish a torn tap, send an equal one.
   *
   * @param gate an unsigned 32-bit number, as is {@code station}
   * @param time in seconds since 1970
   * @param candidates one or two, the preferred one first
   */
  public record Entry(byte[] nonce, long gate, long station, long time, List<Request> candidates) {
    /** Checks the nonce and the number of candidates. */
    public Entry {
      if (nonce.length != Aes.BLOCK || candidates.isEmpty() || candidates.size() > 2) {
        throw new BadInputException("An entry has a nonce of 16 bytes, and 1 or 2 candidates.");
      }
      candidates.forEach(ShowCommands::requirePlain);
    }

    /** ENTER for this request. */
    public WireCommand command(boolean mayCompute) {
      FieldWriter data =
          new FieldWriter()
              .bytes(nonce)
              .number(gate, 4)
              .number(station, 4)
              .number(time & 0xFFFF_FFFFL, 4);
      for (Request request : candidates) {
        data.bytes(ShowCommands.typeId(request))
            .number(ShowCommands.mask(request), 2)
            .bytes(request.context());
      }
      return Instruction.ENTER.with(mayCompute ? 1 : 0, data.toBytes());
    }
  }

  /** What a card makes of an entry. */
  public sealed interface Outcome {}

  /** The card has answered one of the candidates. The proof is not yet verified. */
  public record Shown(int candidate, Answer answer, byte[] salt, byte[] tag) implements Outcome {
    /** Whether this is the card of a reported loss code. */
    public boolean isFrom(LossCode code) {
      return code.made(tag, salt, answer.proof().nonce());
    }
  }

  /** A tap at this gate was torn: send the entry with this nonce again. */
  public record Unfinished(byte[] nonce) implements Outcome {}

  /** The card has shown nothing, and spent nothing. */
  public enum Declined implements Outcome {
    UNFINISHED_ELSEWHERE,
    PASSED_BACK,
    NOTHING_TO_SHOW,
    NOT_PREPARED
  }

  /** Works on a card after {@link Card#openGate}. {@link #takeTranscript} has the APDUs. */
  public GateSession(Card card) {
    session = card.selected();
  }

  /** Sends ENTER. With {@code mayCompute}, a card without a prepared showing takes seconds. */
  public Outcome enter(Entry entry, boolean mayCompute) throws IOException {
    return Recorder.reportingFaults(() -> outcome(entry, session.call(entry.command(mayCompute))));
  }

  /** Returns the APDUs since the last call. */
  public Transcript takeTranscript() {
    return session.takeTranscript();
  }

  /** Ends the entry. The card remembers it for passback only if the rider was admitted. */
  public void acknowledge(boolean admitted) throws IOException {
    Recorder.reportingFaults(
        () -> {
          session.run(Instruction.ACKNOWLEDGE.with(admitted ? 0 : 1));
          return admitted;
        });
  }

  /** Reads a reply to ENTER. */
  public static Outcome outcome(Entry entry, byte[] reply) throws MalformedReplyException {
    FieldReader in = new FieldReader(reply, "reply to ENTER");
    int code = in.u8();
    if (code < entry.candidates().size()) {
      byte[] salt = in.bytes(Aes.BLOCK);
      byte[] tag = in.bytes(Aes.BLOCK);
      Answer answer = ShowCommands.readAnswer(entry.candidates().get(code), entry.nonce(), in);
      return new Shown(code, answer, salt, tag);
    }
    Outcome outcome =
        switch (code) {
          case UNFINISHED -> new Unfinished(in.bytes(Aes.BLOCK));
          case UNFINISHED + 1 -> Declined.UNFINISHED_ELSEWHERE;
          case UNFINISHED + 2 -> Declined.PASSED_BACK;
          case UNFINISHED + 3 -> Declined.NOTHING_TO_SHOW;
          case UNFINISHED + 4 -> Declined.NOT_PREPARED;
          default -> throw in.fault("has the unknown outcome " + code);
        };
    in.end();
    return outcome;
  }
}
