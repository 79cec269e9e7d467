package org.veilcard.mechanisms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.catalog.PropertyProbes;
import org.veilcard.mechanisms.spi.CborCodec;

/** What every mechanism must do and refuse. Subclasses say which mechanisms. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MechanismContract {
  private static final Map<String, String> CLAIMS =
      Map.of("born", "1990-01-31", "name", "Zoë \"van\" der ~Meer 🚋", "note", "", "zone", "2");

  private final Map<String, IssuedSample> samples = new HashMap<>();

  abstract List<String> names();

  Stream<IssuedSample> samples() {
    return names().stream()
        .map(name -> samples.computeIfAbsent(name, unused -> new IssuedSample(name, CLAIMS)));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void disclosesWhatIsAskedAndNothingElse(IssuedSample sample) {
    assertThat(sample.holder.check(sample.credential)).isEqualTo(CLAIMS);
    for (List<String> names :
        List.of(List.of("born"), List.of("zone", "name"), List.copyOf(CLAIMS.keySet()))) {
      ClaimQuery query = query(names.toArray(String[]::new));
      byte[] presentation = sample.present(query);
      Map<String, String> expected = new HashMap<>(CLAIMS);
      expected.keySet().retainAll(names);
      assertThat(sample.verifier.verify(presentation, query)).isEqualTo(expected);
      assertThat(Tampering.claimsIn(presentation)).hasSize(names.size());
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void anEmptyDisclosureStillNeedsACredential(IssuedSample sample) {
    ClaimQuery query = query();
    assertThat(sample.verifier.verify(sample.present(query), query)).isEmpty();
    sample.refuses(sample.present(query()), query);
    sample.refusesFrom(sample.stranger().credential, query);
  }

  /** Without this, the cases below could pass because the editing itself broke something. */
  @ParameterizedTest
  @MethodSource("samples")
  void anEditThatChangesNothingIsAccepted(IssuedSample sample) {
    ClaimQuery query = query("born", "zone");
    byte[] credential = Tampering.editClaims(sample.credential, claims -> {});
    byte[] presentation =
        Tampering.editClaims(sample.holder.present(credential, query), claims -> {});
    assertThat(sample.verifier.verify(presentation, query)).hasSize(2);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void refusesAChangedClaim(IssuedSample sample) {
    Consumer<List<ArrayNode>> change = claims -> Tampering.named(claims, "zone").set(1, "3");
    ClaimQuery query = query("born", "zone");
    sample.refuses(Tampering.editClaims(sample.present(query), change), query);

    byte[] forged = Tampering.editClaims(sample.credential, change);
    assertThatThrownBy(() -> sample.holder.check(forged)).isInstanceOf(RefusedException.class);
    sample.refuses(sample.holder.present(forged, query), query);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void refusesAValueUnderAnotherName(IssuedSample sample) {
    byte[] forged =
        Tampering.editClaims(
            sample.credential, claims -> Tampering.named(claims, "zone").set(0, "zones"));
    ClaimQuery query = query("zones");
    sample.refuses(sample.holder.present(forged, query), query);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void refusesSwappedValues(IssuedSample sample) {
    Consumer<List<ArrayNode>> swap =
        claims -> {
          Tampering.named(claims, "born").set(1, CLAIMS.get("zone"));
          Tampering.named(claims, "zone").set(1, CLAIMS.get("born"));
        };
    ClaimQuery query = query("born", "zone");
    sample.refuses(Tampering.editClaims(sample.present(query), swap), query);
    sample.refuses(
        sample.holder.present(Tampering.editClaims(sample.credential, swap), query), query);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void refusesADroppedClaim(IssuedSample sample) {
    ClaimQuery both = query("born", "zone");
    ClaimQuery one = new ClaimQuery(both.audience(), both.nonce(), Set.of("born"));
    byte[] dropped =
        Tampering.editClaims(
            sample.present(both), claims -> claims.remove(Tampering.named(claims, "zone")));
    sample.refuses(dropped, both);
    sample.refuses(dropped, one);
    sample.refuses(sample.present(one), both);
    sample.refuses(sample.present(both), one);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void refusesAReplayAndARelay(IssuedSample sample) {
    ClaimQuery query = query("zone");
    byte[] presentation = sample.present(query);
    sample.refuses(presentation, query("zone"));
    sample.refuses(presentation, new ClaimQuery("another verifier", query.nonce(), query.names()));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void refusesAnotherIssuer(IssuedSample sample) {
    IssuedSample stranger = sample.stranger();
    ClaimQuery query = query("zone");
    sample.refuses(stranger.present(query), query);
    sample.refusesFrom(stranger.credential, query);
    assertThatThrownBy(() -> sample.holder.check(stranger.credential))
        .isInstanceOf(RefusedException.class);
    assertThatThrownBy(() -> sample.holder.obtainFrom(stranger.issuer, CLAIMS))
        .isInstanceOf(RefusedException.class);
    // With published primes, two issuers have one secret key.
    if (sample.mechanism.withPublishedPrimes().isEmpty()) {
      MechanismKeys mixed = new MechanismKeys(stranger.keys.secretKey(), sample.keys.publicKey());
      assertThatThrownBy(() -> sample.mechanism.issuer(mixed)).hasMessageContaining("not belong");
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void needsTheHoldersSecret(IssuedSample sample) {
    byte[] other = sample.holder.obtainFrom(sample.issuer, CLAIMS);
    byte[] stolen = Tampering.withSecretOf(other, sample.credential);
    for (ClaimQuery query : List.of(query(), query("zone"))) {
      sample.refuses(sample.holder.present(stolen, query), query);
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void refusesAChangeToAnyPartOfAPresentation(IssuedSample sample) {
    ClaimQuery query = query("born", "zone");
    byte[] presentation = sample.present(query);
    assertThat(Tampering.withEachPartChanged(presentation))
        .hasSizeGreaterThan(3)
        .allSatisfy(changed -> sample.refuses(changed, query));
    for (int length : List.of(0, 1, presentation.length / 2, presentation.length - 1)) {
      sample.refuses(Arrays.copyOf(presentation, length), query);
    }
    sample.refuses(Octets.join(presentation, new byte[] {'0'}), query);
    sample.refuses(sample.credential, query);
    sample.refuses(new byte[CborCodec.MOST_BYTES + 1], query);
  }

  /** The reason matters: the challenge would refuse these too, but not a forger's own challenge. */
  @ParameterizedTest
  @MethodSource("samples")
  void refusesTheIdentityAndPointsOutsideTheGroup(IssuedSample sample) {
    ClaimQuery query = query("zone");
    assertThat(BadElements.in(sample, query))
        .isNotEmpty()
        .allSatisfy(
            bad ->
                assertThatThrownBy(bad::run)
                    .isInstanceOfAny(RefusedException.class, BadInputException.class)
                    .hasMessageFindingMatch("identity|point|unit"));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void anIssuerSignsOnceAndOnlyWhatItOffered(IssuedSample sample) {
    List<byte[]> messages = new ArrayList<>();
    try (IssuanceSession session = sample.issuer.begin(CLAIMS)) {
      sample.holder.obtain(
          CLAIMS,
          message -> {
            messages.add(message);
            return session.answer(message);
          });
      assertThatThrownBy(() -> session.answer(messages.get(messages.size() - 1)))
          .hasMessageContaining("is over");
    }
    Map<String, String> better = new HashMap<>(CLAIMS);
    better.put("zone", "9");
    try (IssuanceSession session = sample.issuer.begin(CLAIMS)) {
      assertThatThrownBy(() -> sample.holder.obtain(better, session::answer))
          .isInstanceOf(RefusedException.class);
    }
    try (IssuanceSession session = sample.issuer.begin(CLAIMS)) {
      assertThatThrownBy(() -> session.answer(new byte[3])).isInstanceOf(RefusedException.class);
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aBatchNamesItsBadPresentations(IssuedSample sample) {
    List<ClaimsVerifier.Submission> batch = new ArrayList<>();
    for (String name : List.of("born", "name", "note", "zone", "born")) {
      ClaimQuery query = query(name);
      batch.add(new ClaimsVerifier.Submission(sample.present(query), query));
    }
    assertThat(sample.verifier.verifyAll(batch).accepted()).hasSize(5);

    batch.set(1, new ClaimsVerifier.Submission(new byte[2], query("name")));
    assertThat(sample.verifier.verifyAll(batch).refused()).containsOnlyKeys(1);

    batch.set(4, new ClaimsVerifier.Submission(batch.get(4).presentation(), query("born")));
    ClaimsVerifier.BatchResult result = sample.verifier.verifyAll(batch);
    assertThat(result.refused()).containsOnlyKeys(1, 4);
    assertThat(result.accepted()).containsOnlyKeys(0, 2, 3).containsEntry(3, Map.of("zone", "2"));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void namesTheCauseOfBadInput(IssuedSample sample) {
    for (int claims : List.of(0, Mechanism.MOST_CLAIMS + 1)) {
      assertThatThrownBy(() -> sample.mechanism.generateKeys(claims))
          .hasMessageContaining("1 to 100 claims");
    }
    Map<String, String> broken = new HashMap<>(CLAIMS);
    broken.put("zone", "\uD800");
    assertThatThrownBy(() -> sample.issuer.begin(broken)).hasMessageContaining("not valid Unicode");
    assertThatThrownBy(() -> sample.present(query("age"))).hasMessageContaining("no claim 'age'");
    byte[] cut = Arrays.copyOf(sample.keys.publicKey(), sample.keys.publicKey().length - 2);
    assertThatThrownBy(() -> sample.mechanism.verifier(cut)).isInstanceOf(BadInputException.class);
  }

  /** Every "no" or "partly" has an experiment behind it, and no experiment contradicts a "yes". */
  @ParameterizedTest
  @MethodSource("samples")
  void theExperimentsAgreeWithTheDeclaredProperties(IssuedSample sample) {
    Map<PrivacyProperty, PrivacyProperty.Degree> lacking =
        new HashMap<>(sample.mechanism.properties());
    lacking.values().removeIf(PrivacyProperty.Degree.YES::equals);
    lacking.remove(PrivacyProperty.PREDICATES);
    assertThat(PropertyProbes.run(sample.mechanism)).containsOnlyKeys(lacking.keySet());
  }

  static ClaimQuery query(String... names) {
    return ClaimQuery.fresh("https://verifier.example", List.of(names));
  }
}
