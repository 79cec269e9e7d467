package org.veilcard.card;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.channel.ChannelKey;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.IssuerSession;
import org.veilcard.credentials.Offer;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;

/**
 * A session with one card, in a reader or simulated. For one thread at a time.
 *
 * <p>Every operation throws {@link BadInputException} before it sends anything that is malformed,
 * {@link CardRefusedException} if the card refuses, and {@link IOException} if the link breaks or
 * the card breaks the protocol. After an {@code IOException}, connect again.
 */
public final class Card {
  /** The length of the {@link #deskNote}. */
  public static final int DESK_NOTE_BYTES = 64;

  private final SelectedCard session;
  private final Transcript selection;
  private final Recorder recorder;
  private final Inventory inventory;
  private final Showings prover;

  private Card(SelectedCard session) {
    this.session = session;
    selection = session.takeTranscript();
    recorder = new Recorder(session);
    inventory = new Inventory(session);
    prover = new Showings(session);
  }

  /**
   * Starts a fresh session, without any PIN or channel. The caller still owns the transport. An
   * applet that has only just been installed is first made to claim its memory.
   */
  public static Card connect(Transport transport) throws IOException {
    return Recorder.reportingFaults(
        () -> {
          Card card = new Card(new SelectedCard(transport));
          if (!MemoryClaim.isPending(card.selection)) {
            return card;
          }
          MemoryClaim.complete(transport);
          return new Card(new SelectedCard(transport));
        });
  }

  /** What the card tells any reader. */
  public CardInfo info() {
    return session.info();
  }

  /**
   * The commands behind this session, for drivers, conformance tests and tools that send their own.
   */
  public CardSession session() {
    return session;
  }

  SelectedCard selected() {
    return session;
  }

  /** The APDUs of {@link #connect}. */
  public Transcript selection() {
    return selection;
  }

  /** Makes a blank card an open one, which answers any reader. A PIN is 4 to 8 digits. */
  public Transcript personalise(String userPin, String adminPin) throws IOException {
    WireCommand command = Commands.personalise(false, userPin, adminPin);
    return recorder.action(() -> session.personalise(List.of(command)));
  }

  /** Makes a blank card an operator's, which serves a desk that gives one of its PINs. */
  public Transcript personalise(String userPin, String adminPin, DeskKeys keys, HolderCode code)
      throws IOException {
    return personalise(userPin, adminPin, keys, code, DeskSecret.generate());
  }

  /**
   * Makes a blank card an operator's, which also serves a desk that has this secret. Everything is
   * encrypted to a key that the card has just made.
   */
  public Transcript personalise(
      String userPin, String adminPin, DeskKeys keys, HolderCode code, DeskSecret secret)
      throws IOException {
    List<WireCommand> commands = KeyLoading.personalisation(userPin, adminPin, keys, code, secret);
    return recorder.action(
        () -> {
          session.openToBlankCard();
          session.personalise(commands);
        });
  }

  /**
   * Becomes a gate to an operator's card. To save a round trip, the next operation tries the keys.
   */
  public Transcript openGate(GateKeys keys) throws IOException {
    return recorder.action(() -> session.open(keys.channelKeys()));
  }

  /**
   * Becomes a desk to an operator's card, which serves it once it has given either PIN. That first
   * PIN is not sent: desk and card prove to each other that they have it.
   */
  public Transcript openDesk(DeskKeys keys) throws IOException {
    return recorder.action(() -> session.openAsDesk(keys.channelKeys()));
  }

  /**
   * Becomes a desk to the one card that has this secret. Any other refuses with {@link
   * CardRefusedException.Reason#WRONG_CARD}, and counts a wrong guess for its holder's audit.
   */
  public Transcript openDesk(DeskKeys keys, DeskSecret secret) throws IOException {
    return recorder.action(() -> session.openAsDesk(keys.channelKeys()).prove(secret));
  }

  /**
   * Lets this desk send PINs and keys to a card whose application is too old to prove itself. An
   * imitation can claim to be one, so use it only for a PIN that dies with the card's reflashing.
   */
  public void trustOutdatedCard() {
    session.trustIfOutdated();
  }

  /** Becomes the holder of an operator's card, who then gives the user PIN. */
  public Transcript openHolder(HolderCode code) throws IOException {
    return recorder.action(() -> session.openAndProve(List.of(ChannelKey.holder(code.key()))));
  }

  /** Gives the user PIN for this session, or throws {@link WrongPinException}. */
  public Transcript verifyPin(String pin) throws IOException {
    return recorder.command(Commands.verify(Commands.USER_PIN, pin));
  }

  /** Gives the admin PIN for this session, or throws {@link WrongPinException}. */
  public Transcript verifyAdminPin(String pin) throws IOException {
    return recorder.command(Commands.verify(Commands.ADMIN_PIN, pin));
  }

  /** Changes the user PIN, which then counts as given. */
  public Transcript changePin(String oldPin, String newPin) throws IOException {
    return recorder.command(Commands.changePin(Commands.USER_PIN, oldPin, newPin));
  }

  /** Changes the admin PIN, which then counts as given. */
  public Transcript changeAdminPin(String oldPin, String newPin) throws IOException {
    return recorder.command(Commands.changePin(Commands.ADMIN_PIN, oldPin, newPin));
  }

  /** Sets a new user PIN. This erases the log and turns it off. */
  public Transcript unblock(String adminPin, String newUserPin) throws IOException {
    return recorder.command(Commands.unblock(adminPin, newUserPin));
  }

  /**
   * Issues a credential in place of any older one of its type, or one token. Needs the user PIN or
   * a desk. A revocable type takes {@link #issue(Offer)}.
   */
  public Transcript issue(Issuer issuer, Map<String, ?> values) throws IOException {
    return issue(issuer, values, Batch.of(1), progress -> {}).transcript();
  }

  /** Issues the tokens that the card still lacks of a batch, and returns how many those were. */
  public Result<Integer> issue(
      Issuer issuer, Map<String, ?> values, Batch batch, Consumer<CardProgress> listener)
      throws IOException {
    try (IssuerSession signing = issuer.begin(values, batch.id(), batch.tokens())) {
      return receive(signing.terms(), signing, listener);
    }
  }

  /**
   * Receives what an issuer elsewhere offers, and returns how many tokens or credentials the card
   * has newly stored. Needs the user PIN or a desk, as {@link #issue(Offer)} does.
   *
   * @param issuer the way to the {@link IssuerSession} that sent the terms
   */
  public Result<Integer> receive(
      IssuanceTerms terms, IssuerLink issuer, Consumer<CardProgress> listener) throws IOException {
    return recorder.query(
        () ->
            new IssuanceRelay(session, terms.issuer(), terms.request())
                .run(terms, issuer, listener));
  }

  /**
   * Issues an offer, with the showing that it builds on. Needs the user PIN, or a desk unless
   * {@link Offer#needsPin}. If this is interrupted, run it again.
   */
  public Issued issue(Offer offer) throws IOException {
    offer.requireComplete();
    Result<IssuerSession> done =
        recorder.query(
            () -> {
              IssuanceRelay relay =
                  new IssuanceRelay(session, offer.issuer().publicHalf(), offer.request());
              try (IssuerSession signing = offer.begin()) {
                relay.run(signing.terms(), signing, progress -> {});
                return signing;
              }
            });
    return new Issued(done.value().shown(), done.value().reference(), done.transcript());
  }

  /**
   * Takes a credential's witness through the revocations that it has missed, and returns how many.
   * Needs the user PIN. The card keeps each step, and refuses its own revocation.
   */
  public Result<Integer> updateWitness(PublicIssuer issuer) throws IOException {
    return recorder.query(Requirements.witness(session, issuer)::update);
  }

  /** As {@link #updateWitness}, for each credential that a request wants shown unrevoked. */
  public void updateWitnesses(Request request) throws IOException {
    for (CredentialClause part : request.clauses().parts()) {
      if (part.unrevoked()) {
        updateWitness(part.issuer());
      }
    }
  }

  /** How many tokens of a batch have reached the card, if it is the credential's latest. */
  public Result<Integer> delivered(PublicIssuer issuer, Batch batch) throws IOException {
    require(issuer.scheme());
    return recorder.query(
        () -> new IssuanceCommands(session, issuer).begin(batch.id()).delivered());
  }

  /**
   * Has the card answer a request under a fresh nonce, and verifies its proof.
   *
   * @throws RefusedException if the proof is not valid
   */
  public Showing show(Request request) throws IOException {
    return show(request, new Verifier());
  }

  /** As {@link #show(Request)}, with a verifier that has a store of its own for accepted tokens. */
  public Showing show(Request request, Verifier verifier) throws IOException {
    Challenge challenge = verifier.challenge(request);
    return show(challenge, proof -> verifier.verify(challenge, proof));
  }

  /** As {@link #show(Request, Verifier)}, under a nonce whose freshness the caller answers for. */
  public Showing show(Challenge challenge, Verifier verifier) throws IOException {
    return show(challenge, proof -> verifier.accept(challenge.request(), proof));
  }

  private Showing show(Challenge challenge, Function<Proof, Disclosure> check) throws IOException {
    Result<Answer> answer = recorder.query(() -> prover.show(challenge));
    Proof proof = answer.value().proof();
    return new Showing(check.apply(proof), proof, answer.value().prepared(), answer.transcript());
  }

  /** Has the card answer the challenge of a verifier elsewhere. The proof is not yet verified. */
  public Result<Proof> prove(Challenge challenge) throws IOException {
    return recorder.query(() -> prover.show(challenge).proof());
  }

  /**
   * Prepares showings for a request, and returns how many: fewer than {@code count} if room or
   * tokens ran out after the first. Finished ones stay if the card is pulled away. Needs the user
   * PIN or a desk.
   */
  public Result<Integer> prepare(Request request, int count, Consumer<CardProgress> listener)
      throws IOException {
    return recorder.query(() -> prover.prepare(request, count, listener));
  }

  /** Discards the Idemix showings that are prepared for a request. */
  public Transcript discardPrepared(Request request) throws IOException {
    return recorder.action(() -> prover.discard(request));
  }

  /** The card's credentials. Needs a PIN or a desk. */
  public Result<List<StoredCredential>> list() throws IOException {
    return recorder.query(inventory::credentials);
  }

  /** One entry of {@link #list}, in fewer commands. */
  public Result<Optional<StoredCredential>> find(PublicIssuer issuer) throws IOException {
    return recorder.query(() -> inventory.credential(issuer));
  }

  /** The values of a listed credential, by attribute name. Needs the user PIN. */
  public Result<Map<String, Object>> values(StoredCredential credential) throws IOException {
    return recorder.query(() -> inventory.values(credential));
  }

  /** Removes a credential with its tokens and prepared showings. Needs the admin PIN. */
  public Transcript remove(String typeId) throws IOException {
    return recorder.command(Commands.remove(typeId));
  }

  /** The card's memory, PIN counters and settings. Needs a PIN or a desk, unless it is blank. */
  public Result<CardStatus> status() throws IOException {
    return recorder.query(inventory::status);
  }

  /** Has the card test its arithmetic. Needs a PIN or a desk, unless it is blank. */
  public Result<SelfTest> selfTest() throws IOException {
    return recorder.query(inventory::selfTest);
  }

  /** The latest showings, newest first. Needs the user PIN. */
  public Result<List<LogRecord>> log() throws IOException {
    return recorder.query(inventory::log);
  }

  /** What gates have done with an operator's card. Needs the user PIN. */
  public Result<EntryCounts> entryCounts() throws IOException {
    return recorder.query(inventory::entryCounts);
  }

  /** Turns the log on, or erases it and turns it off. Needs the user PIN. */
  public Transcript setLog(boolean on) throws IOException {
    return recorder.command(Commands.switchLog(on));
  }

  /** Compares an open card's credentials with their issuers' public halves. Needs the user PIN. */
  public Result<Audit> audit(Collection<PublicIssuer> issuers) throws IOException {
    return recorder.query(
        () ->
            new Auditor(inventory)
                .checkOpen(info())
                .checkCredentials(issuers)
                .checkTraces(info(), issuers, 0)
                .result());
  }

  /** As {@link #audit(Collection)}, for an operator's card whose holder has set no loss code. */
  public Result<Audit> audit(Collection<PublicIssuer> issuers, PublishedKeys keys)
      throws IOException {
    return audit(issuers, keys, null);
  }

  /** As {@link #audit(Collection)}, and compares an operator's card's keys and loss code too. */
  public Result<Audit> audit(
      Collection<PublicIssuer> issuers, PublishedKeys keys, @Nullable LossCode own)
      throws IOException {
    return audit(issuers, keys, own, 0);
  }

  /** The same, for a holder who can explain that many of the card's wrong guesses. */
  public Result<Audit> audit(
      Collection<PublicIssuer> issuers,
      PublishedKeys keys,
      @Nullable LossCode own,
      int knownWrongGuesses)
      throws IOException {
    return recorder.query(
        () ->
            new Auditor(inventory)
                .checkKeys(keys)
                .checkLossCode(own)
                .checkCredentials(issuers)
                .checkTraces(info(), issuers, knownWrongGuesses)
                .result());
  }

  /** The counts and keys that {@link #audit} judges. Needs the user PIN. */
  public Result<CardTraces> traces() throws IOException {
    return recorder.query(inventory::traces);
  }

  /**
   * Gives the card the operator's current keys, and returns how many it lacked. Needs a desk, and
   * the admin PIN if any is lacking. If this is interrupted, run it again.
   */
  public Result<Integer> updateKeys(DeskKeys keys) throws IOException {
    return recorder.query(() -> KeyLoading.update(session, keys));
  }

  /** Gives the card a desk secret, in place of any that it had. Needs a desk and the admin PIN. */
  public Transcript setDeskSecret(DeskSecret secret) throws IOException {
    return recorder.command(Instruction.SET_KEY.with(Commands.DESK_SECRET, secret.bytes()));
  }

  /** What a desk last left on the card, or zeros. Only a desk that the card serves can read it. */
  public Result<byte[]> deskNote() throws IOException {
    return recorder.query(inventory::deskNote);
  }

  /** Replaces the {@link #deskNote}, in one write. Needs a desk. */
  public Transcript setDeskNote(byte[] note) throws IOException {
    if (note.length != DESK_NOTE_BYTES) {
      throw new BadInputException("A desk note has 64 bytes, not " + note.length + ".");
    }
    return recorder.command(Instruction.SET_KEY.with(Commands.NEW_DESK_NOTE, note));
  }

  /** Replaces the holder code. Needs the holder and the user PIN. */
  public Transcript setHolderCode(HolderCode code) throws IOException {
    return recorder.command(Instruction.SET_KEY.with(Commands.HOLDER_CODE, code.key()));
  }

  /** Sets the loss code, once. Needs the holder and the user PIN. */
  public Transcript setLossCode(LossCode code) throws IOException {
    return recorder.command(Instruction.SET_KEY.with(Commands.LOSS_CODE, code.key()));
  }

  /** The {@link LossCode#hash} of the card's loss code. Needs the user PIN. */
  public Result<String> lossCodeHash() throws IOException {
    return recorder.query(inventory::lossCodeHash);
  }

  /** Throws {@link CardRefusedException}, by name, unless the card has announced this scheme. */
  public void require(Scheme scheme) {
    Requirements.require(info(), scheme);
  }
}
