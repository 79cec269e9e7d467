package org.veilcard.conformance.fuzz;

import static org.veilcard.conformance.compound.Raw.attribute;
import static org.veilcard.conformance.compound.Raw.commit;
import static org.veilcard.conformance.compound.Raw.respond;
import static org.veilcard.conformance.compound.Raw.typeId;
import static org.veilcard.credentials.Scheme.IDEMIX_1024;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo.ProofKind;
import org.veilcard.card.idemix.WitnessCommands;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.conformance.compound.Raw;
import org.veilcard.conformance.fixture.Samples;
import org.veilcard.conformance.fixture.TestCard;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.idemix.CompoundStatement;
import org.veilcard.credentials.idemix.History;
import org.veilcard.credentials.idemix.PublicKey;
import org.veilcard.simulator.spi.Machine;

/** Runs of commands for compound proofs. Each is short, as the first refusal ends a proof. */
final class CompoundRuns {
  private static final Issuer PASS = Samples.issuer(IDEMIX_1024, Samples.PASS);

  private final List<List<WireCommand>> runs = new ArrayList<>();

  private CompoundRuns() {}

  /** For a card that holds the pass: adds what they need, and checks that each succeeds. */
  static List<List<WireCommand>> stock(TestCard card) throws IOException {
    CompoundRuns all = new CompoundRuns();
    Set<ProofKind> offered = card.connect().info().proofs();
    if (offered.contains(ProofKind.COMPOUND)) {
      all.addBasics();
    }
    if (offered.contains(ProofKind.PSEUDONYMS)) {
      all.addProof(
          List.of(commit(CompoundStatement.PSEUDONYM, new byte[128])), respond(0, new byte[1]));
    }
    if (offered.contains(ProofKind.INEQUALITIES)) {
      byte[] bound = Raw.bound(PASS, "zone", 1, 7);
      all.addProof(
          List.of(commit(CompoundStatement.INEQUALITY, bound)),
          respond(4, bound),
          respond(5, bound));
    }
    if (offered.contains(ProofKind.INSPECTION)) {
      List<WireCommand> inspection = Raw.inspect(PASS, "name");
      all.addProof(inspection, respond(7, inspection.get(3).data()));
    }
    if (offered.contains(ProofKind.REVOCATION)) {
      all.addRevocation(card.asUser());
    }

    Machine machine = card.simulated().machine();
    Map<String, byte[]> start = machine.save();
    for (List<WireCommand> run : all.runs) {
      CardSession session = card.asUser().session();
      for (WireCommand command : run) {
        session.call(command);
      }
      machine.load(start);
      card.simulated().reset();
    }
    return all.runs;
  }

  private void addBasics() {
    byte[] zone = attribute(PASS, "zone");
    byte[] two = new byte[32];
    two[31] = 2;
    addProof(
        List.of(commit(CompoundStatement.CREDENTIAL, typeId(PASS), new byte[] {0, 0x24})),
        respond(1, typeId(PASS)),
        respond(2, zone));
    addProof(
        List.of(
            commit(CompoundStatement.EQUAL, zone, zone),
            commit(CompoundStatement.CONSTANT, zone, two),
            Instruction.CHALLENGE.with(0, new byte[256])));

    List<WireCommand> renewal = new ArrayList<>(Raw.renew(PASS, "name"));
    renewal.addAll(
        List.of(
            Raw.begin(IDEMIX_1024),
            commit(CompoundStatement.ISSUANCE, new byte[32]),
            Raw.CHALLENGE,
            respond(3, new byte[32])));
    runs.add(renewal);
  }

  private void addRevocation(Card card) throws IOException {
    Issuer club = Issuer.demo(IDEMIX_1024, CredentialType.parse("club", "level:int").revocable());
    for (String reference : List.of("earlier", "ours")) {
      card.issue(club.offer(Map.of("level", 1)).reference(reference));
    }
    PublicIssuer issuer = club.publicHalf();
    byte[] held = new WitnessCommands(card.session(), issuer).read();
    for (byte part = 0; part < 3; part++) {
      addProof(
          List.of(commit(CompoundStatement.UNREVOKED, typeId(club), held, new byte[] {part})),
          respond(6, typeId(club), new byte[] {(byte) (part % 2)}));
    }

    club.revoke("earlier");
    History.Step step = History.of(issuer).steps().get(0);
    BigInteger inverse = step.nu().modInverse(PublicKey.of(issuer).n());
    runs.add(WitnessCommands.commands(issuer, step.y(), step.nu(), inverse));
    runs.add(List.of(Instruction.WITNESS.with(0, typeId(club))));
  }

  private void addProof(List<WireCommand> commitments, WireCommand... responses) {
    List<WireCommand> run = new ArrayList<>(List.of(Raw.begin(IDEMIX_1024)));
    run.addAll(commitments);
    run.add(Raw.CHALLENGE);
    run.addAll(List.of(responses));
    runs.add(run);
  }
}
