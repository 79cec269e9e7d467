package org.veilcard.card;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.spi.Octets;

/** Reads what a card holds. */
final class Inventory {
  private static final int SLOTS = 8;
  private static final int LISTED_KEYS = 16;

  private final SelectedCard session;

  /** Reads through a session, with the access that it has. */
  Inventory(SelectedCard session) {
    this.session = session;
  }

  /** The credentials, by slot. */
  List<StoredCredential> credentials() throws IOException {
    List<StoredCredential> credentials = new ArrayList<>();
    for (int slot = 0; slot < SLOTS; slot++) {
      inSlot(slot).ifPresent(credentials::add);
    }
    return List.copyOf(credentials);
  }

  /** A card fills its lowest slots first, so this seldom reads them all. */
  Optional<StoredCredential> credential(PublicIssuer issuer) throws IOException {
    Optional<StoredCredential> found = Optional.empty();
    for (int slot = 0; slot < SLOTS && found.isEmpty(); slot++) {
      found = inSlot(slot).filter(held -> held.typeId().equals(issuer.typeId()));
    }
    return found;
  }

  private Optional<StoredCredential> inSlot(int slot) throws IOException {
    FieldReader entry = session.read(Commands.listEntry(slot), "list of credentials");
    return entry.remaining() > 0 ? Optional.of(Replies.credential(slot, entry)) : Optional.empty();
  }

  /** A credential's values, by name. */
  Map<String, Object> values(StoredCredential credential) throws IOException {
    if (credential.scheme().has(Capability.DOCUMENTS) && credential.tokens() == 0) {
      return Map.of();
    }
    Optional<Map<String, Object>> claims =
        CardDriver.of(credential.scheme())
            .documentValues(session, HexFormat.of().parseHex(credential.typeId()));
    return claims.isPresent()
        ? claims.get()
        : Replies.values(
            credential, session.read(Commands.listValues(credential.slot()), "list of values"));
  }

  /** STATUS 0. */
  CardStatus status() throws IOException {
    return Replies.status(session.read(Instruction.STATUS.with(Commands.MEMORY), "status"));
  }

  /** The hashes of the keys 0, 1 and 2, in hexadecimal. */
  List<String> keyHashes() throws IOException {
    return hashes(Commands.KEY_HASHES, Commands.DESK_KEY + 1);
  }

  /** The hash of the loss code, in hexadecimal. */
  String lossCodeHash() throws IOException {
    return hashes(Commands.LOSS_HASH, 1).get(0);
  }

  /** STATUS 3. */
  CardTraces traces() throws IOException {
    if (!keepsTraces()) {
      throw new CardRefusedException(
          CardRefusedException.Reason.OUTDATED_CARD,
          StatusWord.UNSUPPORTED,
          "The card's application is too old to keep traces.",
          "Reflash the card.");
    }
    FieldReader in = session.read(Instruction.STATUS.with(Commands.TRACES), "traces");
    int guesses = in.u16();
    int deskVisits = in.u16();
    int holderVisits = in.u16();
    int keyCount = in.u16();
    List<String> keys = new ArrayList<>();
    while (keys.size() < Math.min(keyCount, LISTED_KEYS)) {
      keys.add(HexFormat.of().formatHex(in.bytes(Octets.HASH_LENGTH)));
    }
    in.end();
    return new CardTraces(
        guesses, deskVisits, holderVisits, List.copyOf(keys), keyCount > LISTED_KEYS);
  }

  /** STATUS 5. */
  byte[] deskNote() throws IOException {
    DeskIntroduction.requireCardSecrets(session.info());
    FieldReader in = session.read(Instruction.STATUS.with(Commands.DESK_NOTE), "desk note");
    byte[] note = in.bytes(Card.DESK_NOTE_BYTES);
    in.end();
    return note;
  }

  boolean keepsTraces() {
    return session.info().features().contains(CardInfo.Feature.TRACES);
  }

  /** STATUS 4. */
  EntryCounts entryCounts() throws IOException {
    return EntryCounts.read(
        session.read(Instruction.STATUS.with(Commands.ENTRY_COUNTS), "entry counts"));
  }

  /** SELF TEST, which also settles what a blank card says about itself. */
  SelfTest selfTest() throws IOException {
    SelfTest test = Replies.selfTest(session.read(Instruction.SELF_TEST.with(0), "self-test"));
    if (session.info().state() == CardInfo.State.BLANK) {
      session.refreshInfo();
    }
    return test;
  }

  /** LOG 0. */
  List<LogRecord> log() throws IOException {
    return Replies.log(session.read(Instruction.LOG.with(0), "log"));
  }

  private List<String> hashes(int p2, int count) throws IOException {
    FieldReader in = session.read(Instruction.STATUS.with(p2), "list of hashes");
    List<String> hashes = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      hashes.add(HexFormat.of().formatHex(in.bytes(Octets.HASH_LENGTH)));
    }
    in.end();
    return hashes;
  }

  /** Tells whether a revocable credential's witness is for published revocations, if it has one. */
  Optional<Boolean> witnessIsPublished(PublicIssuer issuer) throws IOException {
    try {
      return Requirements.witness(session, issuer).isPublished();
    } catch (CardRefusedException e) {
      // A card without revocation has no WITNESS, and one flashed from 0.1.0 none for the holder.
      if (e.statusWord() == StatusWord.NOT_ALLOWED || e.statusWord() == StatusWord.UNSUPPORTED) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
