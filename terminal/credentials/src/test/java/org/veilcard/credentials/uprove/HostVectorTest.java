package org.veilcard.credentials.uprove;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.uprove.Presentation.Commitment;
import org.veilcard.credentials.uprove.Presentation.Pseudonym;

/** Microsoft's test vectors judge the hashing, the generators, the issuer and the verifier. */
class HostVectorTest {
  static Stream<String> runs() {
    return Stream.of("EC", "SG", "EC_Device", "SG_Device")
        .flatMap(kind -> Stream.of("_D0", "_D5", "_D0_lite", "_D5_lite").map(kind::concat));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void reproducesEveryValueButIdentityEscrow(String name) {
    VectorRun run = new VectorRun(name);

    assertThat(run.vector.text("UIDh")).isEqualTo("SHA-256");
    assertThat(fault(run, run.presentation)).isEmpty();
    // vr_ fields, like ie_ ones, belong to an extension and not to the specification.
    assertThat(run.vector.unused()).allMatch(field -> field.matches("(ie|vr)_.*"));
  }

  @Test
  void hashesAsSpecified() {
    Vector vector = new Vector("hashing");
    byte[] five = {1, 2, 3, 4, 5};

    vector.expect("hash_byte (0x01)", new Hash().octet(1).digest());
    vector.expect("hash_octectstring (0x0102030405)", new Hash().octets(five).digest());
    vector.expect("hash_null (null)", new Hash().octets(new byte[0]).digest());
    vector.expect(
        "hash_list [0x01, 0x0102030405, null]",
        new Hash().index(3).octet(1).octets(five).octets(new byte[0]).digest());
    vector.expect(
        "hash_group (1.3.6.1.4.1.311.75.1.1.1)", description(PrimeOrderGroup.subgroup2048()));
    vector.expect("hash_group (1.3.6.1.4.1.311.75.1.2.1)", description(PrimeOrderGroup.p256()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"EC_D0", "EC_Device_D0", "SG_Device_D0"})
  void refusesAnyChangedField(String name) {
    VectorRun run = new VectorRun(name);
    Presentation good = run.presentation;
    Token token = good.token();
    Pseudonym nym = good.pseudonym();
    Commitment sealed = good.commitments().get(1);
    Element g = run.parameters.group().generator();
    BigInteger q = run.parameters.group().order();
    List<Consumer<Draft>> changes =
        new ArrayList<>(
            List.of(
                it -> it.token = new Token(token.h().times(g), token.z(), token.c(), token.r()),
                it -> it.token = new Token(token.h(), token.z().times(g), token.c(), token.r()),
                it -> it.token = new Token(token.h(), token.z(), token.c().add(q), token.r()),
                it -> it.token = new Token(token.h(), token.z(), token.c(), token.r().add(q)),
                it -> it.a[31] ^= 1,
                it -> it.responses.add(ONE),
                it -> it.responses.remove(0),
                it -> it.responses.set(1, it.responses.get(1).add(q)),
                it -> it.disclose(0),
                it -> it.disclose(5),
                it -> it.disclose(6),
                it -> it.pseudonym = null,
                it -> it.pseudonym = new Pseudonym(nym.index(), new byte[1], nym.value(), nym.a()),
                it -> it.pseudonym = new Pseudonym(nym.index(), nym.scope(), g, nym.a()),
                it -> it.pseudonym = new Pseudonym(2, nym.scope(), nym.value(), nym.a()),
                it -> it.commitments.clear(),
                it -> it.commitments.put(1, new Commitment(sealed.value(), sealed.a(), ONE)),
                it -> it.commitments.put(1, new Commitment(g, sealed.a(), sealed.response()))));
    for (int i = 0; i < good.responses().size(); i++) {
      int index = i;
      changes.add(it -> it.responses.set(index, it.responses.get(index).add(ONE)));
    }

    assertThat(fault(run, new Draft(good).presentation())).isEmpty();
    for (int i = 0; i < changes.size(); i++) {
      Draft draft = new Draft(good);
      changes.get(i).accept(draft);
      assertThat(fault(run, draft.presentation())).as("change %d", i).isPresent();
    }
  }

  @Test
  void refusesOtherMessagesAndInformation() {
    VectorRun run = new VectorRun("EC_D5_lite");
    byte[] ti = run.vector.bytes("TI");
    byte[] pi = run.vector.bytes("PI");
    byte[] m = run.vector.bytes("m");
    byte[] md = run.vector.bytes("md");
    Presentation proof = run.presentation;

    assertThat(new PresentationVerifier(run.parameters, ti, pi).fault(proof, md, md)).isPresent();
    assertThat(new PresentationVerifier(run.parameters, ti, pi).fault(proof, m, m)).isPresent();
    assertThat(new PresentationVerifier(run.parameters, pi, pi).fault(proof, m, md)).isPresent();
    assertThat(new PresentationVerifier(run.parameters, ti, ti).fault(proof, m, md)).isPresent();
  }

  private static Optional<String> fault(VectorRun run, Presentation proof) {
    Vector vector = run.vector;
    return new PresentationVerifier(run.parameters, vector.bytes("TI"), vector.bytes("PI"))
        .fault(proof, vector.bytes("m"), vector.bytes("md"));
  }

  private static byte[] description(PrimeOrderGroup group) {
    Hash hash = new Hash();
    group.describe(hash);
    return hash.digest();
  }

  /** A presentation taken apart, for tampering. */
  private static final class Draft {
    Token token;
    Pseudonym pseudonym;
    final byte[] a;
    final TreeMap<Integer, byte[]> disclosed;
    final List<BigInteger> responses;
    final TreeMap<Integer, Commitment> commitments;

    Draft(Presentation proof) {
      token = proof.token();
      pseudonym = proof.pseudonym();
      a = proof.a().clone();
      disclosed = new TreeMap<>(proof.disclosed());
      responses = new ArrayList<>(proof.responses());
      commitments = new TreeMap<>(proof.commitments());
    }

    void disclose(int index) {
      disclosed.put(index, new byte[] {1});
      responses.remove(responses.size() - 1);
    }

    Presentation presentation() {
      return new Presentation(token, disclosed, a, responses, pseudonym, commitments);
    }
  }
}
