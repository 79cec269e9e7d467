package org.veilcard.conformance.differential;

import static org.veilcard.conformance.fixture.Samples.ADMIN_PIN;
import static org.veilcard.conformance.fixture.Samples.PIN;
import static org.veilcard.conformance.fixture.Samples.WRONG_PIN;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.EntryRequest;
import org.veilcard.card.EntryRequest.TransferTerm;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.Profile;

/** A random but repeatable use of one card: mostly sensible, with some commands spoilt. */
final class Script {
  /** Only the Java Card has SD-JWT, so only it knows DOCUMENT. */
  private static final List<Instruction> SHARED_INSTRUCTIONS =
      List.copyOf(EnumSet.complementOf(EnumSet.of(Instruction.DOCUMENT)));

  private static final AtomicLong BATCHES = new AtomicLong();
  private static final int GATE = 0;
  private static final int DESK = 2;
  private static final int HOLDER = 4;
  private static final int SPOILT_PERCENT = 12;
  private static final int SPOILT_PERCENT_IN_A_SEQUENCE = 5;

  private static final List<List<String>> DISCLOSURES =
      List.of(
          List.of("zone"),
          List.of("zone"),
          List.of("zone", "note"),
          List.of(),
          List.of("born"),
          List.of("name", "student"),
          List.of("zone", "born", "student", "name", "note"));

  private interface Action {
    void run() throws IOException;
  }

  private final Terminal terminal;
  private final Random dice;
  private final Saboteur saboteur;
  private final boolean forOperator;
  private final List<Issuer> issuers;
  private final ProofScript proofs;

  /** Issuers count the signatures of each batch, and all scripts share the issuers. */
  private final long firstBatch = BATCHES.addAndGet(3);

  private EntryRequest lastEntry;
  private long time = Samples.NOON;

  /** Seeds take turns at the kinds of card and the schemes. Each has a second, quick scheme. */
  Script(Terminal terminal, int seed) {
    this.terminal = terminal;
    dice = new Random(seed * 0x9E3779B97F4A7C15L);
    saboteur = new Saboteur(terminal, dice);
    forOperator = seed % 2 == 1;
    List<Scheme> schemes = Profile.FULL.schemes(Platform.MULTOS);
    Scheme main = schemes.get(seed / 2 % schemes.size());
    Scheme other = main.has(Capability.TOKENS) ? Scheme.IDEMIX_1024 : Scheme.UPROVE_P256;
    issuers =
        List.of(Samples.issuer(main, Samples.PASS), Samples.issuer(other, Samples.type("other")));
    int idemix = main.has(Capability.TOKENS) ? 1 : 0;
    proofs = new ProofScript(saboteur, dice, issuers.get(idemix), issuers.get(1 - idemix));
  }

  /** Tries commands on the blank card. None of them can personalise it. */
  void botherBlankCard() throws IOException {
    terminal.select();
    for (int i = 0; i < 4; i++) {
      Instruction instruction = pick(SHARED_INSTRUCTIONS);
      terminal.send(instruction.with(dice.nextInt(5), bytes(pick(List.of(1, 8, 16, 34)))), "");
    }
    terminal.select();
  }

  /** Personalises the card and gives it a credential and a prepared showing, all unspoilt. */
  void setUp() throws IOException {
    saboteur.setRate(0);
    if (forOperator) {
      for (int key : List.of(0, 1, 2, 3, Commands.DESK_SECRET)) {
        saboteur.send(Instruction.SET_KEY.with(key, Terminal.key(key)));
      }
    }
    saboteur.send(Commands.personalise(forOperator, PIN, ADMIN_PIN));
    if (forOperator) {
      saboteur.send(Instruction.OPEN_CHANNEL.with(DESK, bytes(16)));
      saboteur.send(Instruction.PROVE.with(0, Terminal.RIGHT_PROOF));
    }
    saboteur.send(Commands.verify(Commands.USER_PIN, PIN));
    Issuer issuer = issuers.get(0);
    Samples.issue(Card.connect(saboteur), issuer, Samples.VALUES, 4);
    Samples.prepare(Card.connect(saboteur), issuer.request("zone"), 1);
    terminal.select();
  }

  void run(int steps) throws IOException {
    for (int step = 0; step < steps; step++) {
      saboteur.setRate(SPOILT_PERCENT);
      if (forOperator && !terminal.inChannel() && dice.nextInt(8) > 0) {
        open(pick(List.of(GATE, GATE + 1, DESK, DESK + 1, DESK, HOLDER)));
      }
      if (forOperator && dice.nextInt(6) == 0) {
        tap();
        continue;
      }
      switch (dice.nextInt(23)) {
        case 0, 1, 2 -> saboteur.send(Commands.verify(1, PIN));
        case 3 -> usePins();
        case 4, 5 -> issue();
        case 6, 7 -> attempt("show", () -> Card.connect(saboteur).show(request()));
        case 8, 9 -> prepare();
        case 10 -> breakFraming();
        case 11 -> terminal.select();
        case 12 -> useAsHolder();
        case 13 -> beginOddType();
        case 14, 15, 16, 17 -> prove();
        case 18 -> attempt("carry", proofs::carryOver);
        default -> manage();
      }
    }
  }

  private void open(int role) throws IOException {
    saboteur.send(Instruction.OPEN_CHANNEL.with(role, bytes(16)));
    if (role == DESK || role == DESK + 1) {
      int pin = usually(0, Commands.USER_PIN, Commands.ADMIN_PIN);
      if (pin != 0) {
        terminal.exchangeOn(pin, pick(List.of(PIN, ADMIN_PIN)));
      }
      for (int tries = 0; tries < 2; tries++) {
        saboteur.send(
            Instruction.PROVE.with(
                pin, tries == 0 && dice.nextInt(4) == 0 ? bytes(8) : Terminal.RIGHT_PROOF));
      }
    }
  }

  private void usePins() throws IOException {
    int which = 1 + dice.nextInt(2);
    String right = which == Commands.USER_PIN ? PIN : ADMIN_PIN;
    String given = dice.nextBoolean() ? right : WRONG_PIN;
    for (int times = 1 + dice.nextInt(4); times > 0; times--) {
      saboteur.send(
          dice.nextBoolean()
              ? Commands.verify(which, given)
              : Commands.changePin(which, given, right));
    }
    saboteur.send(Commands.unblock(dice.nextInt(4) > 0 ? ADMIN_PIN : WRONG_PIN, PIN));
  }

  private void manage() throws IOException {
    int key = dice.nextInt(7);
    if (dice.nextInt(3) == 0) {
      saboteur.send(Commands.verify(Commands.ADMIN_PIN, ADMIN_PIN));
    }
    saboteur.send(
        pick(
            List.of(
                Instruction.STATUS.with(pick(List.of(0, 1, 2, 3, 5))),
                Instruction.LIST.with(dice.nextInt(2), new byte[] {(byte) dice.nextInt(2)}),
                Instruction.LIST.with(dice.nextInt(2), new byte[] {(byte) dice.nextInt(10)}),
                Instruction.LOG.with(0),
                Commands.switchLog(dice.nextInt(4) > 0),
                Instruction.REMOVE.with(0, ShowCommands.typeId(request())),
                Instruction.SET_KEY.with(key, Terminal.key(key)),
                Instruction.ISSUE_STEP.with(dice.nextInt(5), bytes(48)),
                pick(SHARED_INSTRUCTIONS).with(0))));
  }

  private void useAsHolder() throws IOException {
    terminal.select();
    open(HOLDER);
    saboteur.send(Commands.verify(Commands.USER_PIN, PIN));
    saboteur.send(
        dice.nextBoolean()
            ? Instruction.SET_KEY.with(Commands.LOSS_CODE, Terminal.key(Commands.LOSS_CODE))
            : Instruction.SELF_TEST.with(0));
    saboteur.send(Instruction.STATUS.with(Commands.LOSS_HASH));
  }

  /** A definition near the edges of the rules, with a key that the card may hold, and values. */
  private void beginOddType() throws IOException {
    TypeDefinition known = pick(issuers).publicHalf().definition();
    FieldWriter type = new FieldWriter().number(known.scheme().code(), 1);
    type.number(usually(known.count(), 0, 1, 10, 11), 1);
    type.number(usually(0x30, 0, 1, 0x3E, 0x40, 0x8000), 2);
    type.number(usually(0, 1, 2, 4, 0x40), 2).number(usually(0, 1, 2, 7, 0x41), 2);
    type.bytes(known.keyFingerprint()).lv(bytes(usually(3, 0, 120, 121)));
    type.lv(bytes(usually(0, 1, 48, 49))).lv(bytes(usually(0, 1, 32, 33)));
    saboteur.send(Commands.issueBegin(0, type.toBytes()));
    for (int left = 1 + dice.nextInt(6); left > 0; left--) {
      byte[] value = bytes(usually(1, 0, 8, 9, 32, 33, 129, 130));
      saboteur.send(Instruction.ISSUE_VALUES.with(0, new FieldWriter().lv(value).toBytes()));
    }
  }

  private int usually(int value, int... others) {
    return dice.nextInt(4) > 0 ? value : others[dice.nextInt(others.length)];
  }

  private void issue() throws IOException {
    Issuer issuer = pick(issuers);
    Batch batch =
        new Batch(
            firstBatch + dice.nextInt(3),
            issuer.scheme().has(Capability.TOKENS) ? 1 + dice.nextInt(2) : 1);
    long zone = dice.nextInt(4) > 0 ? 2 : pick(List.of(0L, 255L, Long.MAX_VALUE));
    Map<String, Object> values = Samples.valuesWith("zone", zone);
    if (dice.nextInt(4) == 0) {
      values.put("note", "n".repeat(pick(List.of(0, 31, 32, 128))));
    }
    saboteur.setRate(SPOILT_PERCENT_IN_A_SEQUENCE);
    attempt("issue", () -> Card.connect(saboteur).issue(issuer, values, batch, progress -> {}));
  }

  private void prove() throws IOException {
    saboteur.setRate(SPOILT_PERCENT_IN_A_SEQUENCE);
    proofs.prove();
  }

  private void prepare() throws IOException {
    Request request = request();
    byte[] type = ShowCommands.typeId(request);
    int mask = ShowCommands.mask(request);
    saboteur.send(
        dice.nextInt(5) > 0 ? Commands.prepare(type, mask) : Commands.discard(type, mask));
  }

  /** A tap that may repeat the last one, or come from another gate, station or time. */
  private void tap() throws IOException {
    if (dice.nextInt(4) > 0) {
      terminal.select();
      open(GATE + dice.nextInt(2));
    }
    if (lastEntry == null || dice.nextInt(4) > 0) {
      time += pick(List.of(0, 5, 599, 600, -599, -600, 100_000));
      List<Request> candidates = new ArrayList<>();
      Stream.generate(this::request).limit(1L + dice.nextInt(2)).forEach(candidates::add);
      List<TransferTerm> terms =
          Stream.generate(
                  () -> new TransferTerm(request(), time - dice.nextInt(1200), 1 + dice.nextInt(2)))
              .limit(dice.nextInt(3))
              .toList();
      lastEntry =
          new EntryRequest(
              bytes(16), dice.nextInt(2), dice.nextInt(4) / 3, time, terms, candidates);
    }
    // The platforms differ in what they compute without being allowed to.
    saboteur.send(Instruction.ENTER.with(dice.nextInt(6) == 0 ? 2 : 1, lastEntry.toBytes()));
    if (dice.nextInt(3) == 0) {
      byte[] salt = bytes(16);
      byte[] digest = Arrays.copyOf(Octets.sha256(salt, lastEntry.nonce()), 16);
      saboteur.send(Instruction.ASK.with(0, new FieldWriter().bytes(salt).bytes(digest).toBytes()));
    }
    if (dice.nextInt(4) == 0) {
      long after = (time - dice.nextInt(1200)) & 0xFFFF_FFFFL;
      saboteur.send(
          Instruction.ASK.with(1, new FieldWriter().bytes(bytes(16)).number(after, 4).toBytes()));
    }
    if (dice.nextBoolean()) {
      saboteur.send(Instruction.ACKNOWLEDGE.with(dice.nextInt(2)));
    }
  }

  private void breakFraming() throws IOException {
    WireCommand status = Instruction.STATUS.with(0);
    int kind = dice.nextInt(5);
    if (kind == 0) {
      terminal.sendRaw(new byte[] {0x00, (byte) 0xC0, 0, 0, 0});
    } else if (kind < 3 && terminal.inChannel()) {
      terminal.sendDamaged(status, dice.nextInt(1000), kind == 1);
    } else {
      // A refused command in the clear, or the start of a chain that the next command breaks off.
      int cla = pick(List.of(0x80, 0x90, 0x9C));
      byte[] header = new WireCommand(cla, 0x7E, 0, 0, new byte[0]).header();
      for (int parts = 1 + dice.nextInt(2); parts > 0; parts--) {
        terminal.sendRaw(
            new FieldWriter().bytes(header).lv(bytes(1 + dice.nextInt(255))).toBytes());
      }
    }
    saboteur.send(status);
  }

  /** A spoilt command may also end in a reply that the library cannot read, or a wrong proof. */
  private void attempt(String name, Action action) throws IOException {
    try {
      action.run();
      terminal.note(name + " done");
    } catch (RefusedException | CardFaultException e) {
      terminal.note(name + " failed");
    }
  }

  private Request request() {
    Issuer issuer = issuers.get(dice.nextInt(4) / 3);
    return issuer.request(pick(DISCLOSURES).toArray(String[]::new));
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    dice.nextBytes(bytes);
    return bytes;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(dice.nextInt(choices.size()));
  }
}
