package org.veilcard.credentials.uprove;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupTest {
  static List<PrimeOrderGroup> groups() {
    return List.of(PrimeOrderGroup.p256(), PrimeOrderGroup.subgroup2048());
  }

  /** The first power of g that has a zero at this place of its card form. */
  private static Element withZeroAt(PrimeOrderGroup group, int offset) {
    Element g = group.generator();
    return Stream.iterate(g, g::times)
        .filter(element -> element.cardBytes()[offset] == 0)
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 32})
  void coordinatesKeepTheirLeadingZeros(int offset) {
    Element point = withZeroAt(PrimeOrderGroup.p256(), offset);
    byte[] prefix = {0, 0, 0, 65, 4};

    assertThat(Hash.of(point)).isEqualTo(new Hash().raw(prefix).raw(point.cardBytes()).digest());
    assertThat(PrimeOrderGroup.p256().fromOctets(point.octets())).isEqualTo(point);
  }

  @Test
  void residuesLoseTheirLeadingZerosButOnTheCard() {
    PrimeOrderGroup group = PrimeOrderGroup.subgroup2048();
    Element residue = withZeroAt(group, 0);

    assertThat(residue.octets()).isEqualTo(Arrays.copyOfRange(residue.cardBytes(), 1, 256));
    assertThat(group.fromCardBytes(residue.cardBytes())).isEqualTo(residue);
  }

  @Test
  void aTokensKeyHasOneTextInAProof() {
    PrimeOrderGroup group = PrimeOrderGroup.subgroup2048();
    Element h = withZeroAt(group, 0);
    Token token = new Token(h, group.generator(), ONE, ONE);
    ObjectNode proof =
        Framework.presentation(
            new Framework.Labels("", "", ""),
            List.of(),
            new Presentation(token, new TreeMap<>(), new byte[0], List.of()));
    assertThat(Framework.readToken(proof, group)).isEqualTo(token);

    String padded = Base64.getUrlEncoder().withoutPadding().encodeToString(h.cardBytes());
    proof.withObjectProperty("upt").put("h", padded);
    assertThatThrownBy(() -> Framework.readToken(proof, group))
        .hasMessageContaining("leading zeros");
  }

  @Test
  void zeroIsHashedAsOneByte() {
    assertThat(new Hash().number(ZERO).digest()).isEqualTo(new Hash().octets(new byte[1]).digest());
  }

  @ParameterizedTest
  @MethodSource("groups")
  void refusesWhatIsNotAnElement(PrimeOrderGroup group) {
    int width = group.elementBytes();
    BigInteger g = new BigInteger(1, group.generator().cardBytes());
    BigInteger allOnes = ONE.shiftLeft(8 * width).subtract(ONE);

    for (BigInteger number : List.of(ZERO, ONE, TWO, g.add(ONE), allOnes)) {
      byte[] bytes = BigIntegers.asUnsignedByteArray(width, number);
      assertThatIllegalArgumentException().isThrownBy(() -> group.fromCardBytes(bytes));
    }
    assertThatIllegalArgumentException().isThrownBy(() -> group.fromOctets(new byte[0]));
    assertThatIllegalArgumentException().isThrownBy(() -> group.fromOctets(new byte[1]));
  }

  @Test
  void refusesCompressedAndHybridPoints() {
    byte[] octets = PrimeOrderGroup.p256().generator().octets();
    byte[] compressed = Arrays.copyOf(octets, 33);
    compressed[0] = 3;
    octets[0] = 7;

    assertThatIllegalArgumentException()
        .isThrownBy(() -> PrimeOrderGroup.p256().fromOctets(compressed));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PrimeOrderGroup.p256().fromOctets(octets));
  }

  @ParameterizedTest
  @MethodSource("groups")
  void secretAndPublicPowersAgree(PrimeOrderGroup group) {
    Element base = group.recommended(10);

    for (BigInteger exponent : List.of(ZERO, ONE, group.order().subtract(ONE))) {
      assertThat(base.powSecret(exponent)).isEqualTo(base.pow(exponent));
    }
  }
}
