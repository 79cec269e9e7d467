package org.veilcard.card.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.CardStatus;
import org.veilcard.card.LogRecord;
import org.veilcard.card.SelfTest;
import org.veilcard.card.StoredCredential;
import org.veilcard.card.internal.wire.Commands;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.card.internal.wire.Status;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.internal.Bytes;

/** Reads what a card holds. */
public final class Inventory {
  private static final int SLOTS = 8;

  private final Session session;

  /** Reads through a session, with the access that it has. */
  public Inventory(Session session) {
    this.session = session;
  }

  /** The credentials, by slot. */
  public List<StoredCredential> credentials() throws IOException {
    List<StoredCredential> credentials = new ArrayList<>();
    for (int slot = 0; slot < SLOTS; slot++) {
      FieldReader entry = session.read(Commands.listEntry(slot), "list of credentials");
      if (entry.remaining() > 0) {
        credentials.add(Replies.credential(slot, entry));
      }
    }
    return List.copyOf(credentials);
  }

  /** A credential's values, by name. */
  public Map<String, Object> values(StoredCredential credential) throws IOException {
    return Replies.values(
        credential, session.read(Commands.listValues(credential.slot()), "list of values"));
  }

  /** STATUS 0. */
  public CardStatus status() throws IOException {
    return Replies.status(session.read(Instruction.STATUS.with(Commands.MEMORY), "status"));
  }

  /** The hashes of the keys 0, 1 and 2, in hexadecimal. */
  public List<String> keyHashes() throws IOException {
    return hashes(Commands.KEY_HASHES, Commands.DESK_KEY + 1);
  }

  /** The hash of the loss code, in hexadecimal. */
  public String lossCodeHash() throws IOException {
    return hashes(Commands.LOSS_HASH, 1).get(0);
  }

  /** SELF TEST, which also settles what a blank card says about itself. */
  public SelfTest selfTest() throws IOException {
    SelfTest test = Replies.selfTest(session.read(Instruction.SELF_TEST.with(0), "self-test"));
    if (session.info().state() == CardInfo.State.BLANK) {
      session.refreshInfo();
    }
    return test;
  }

  /** LOG 0. */
  public List<LogRecord> log() throws IOException {
    return Replies.log(session.read(Instruction.LOG.with(0), "log"));
  }

  private List<String> hashes(int p2, int count) throws IOException {
    FieldReader in = session.read(Instruction.STATUS.with(p2), "list of hashes");
    List<String> hashes = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      hashes.add(HexFormat.of().formatHex(in.bytes(Bytes.HASH_LENGTH)));
    }
    in.end();
    return hashes;
  }

  /** The hash of the accumulator for which a revocable credential has a witness. */
  public Optional<byte[]> accumulatorHash(PublicIssuer issuer) throws IOException {
    try {
      return Optional.of(new Witnesses(session, issuer).read()).filter(hash -> hash.length > 0);
    } catch (CardRefusedException e) {
      // The holder's channel has no WITNESS, and neither has a card without revocation.
      if (e.statusWord() == Status.NOT_ALLOWED || e.statusWord() == Status.UNSUPPORTED) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
