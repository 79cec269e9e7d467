package org.veilcard.mechanisms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("exhaustive")
class ClaimCountTest {
  @ParameterizedTest
  @MethodSource("org.veilcard.mechanisms.catalog.Mechanisms#names")
  void takesTheFewestAndTheMostClaims(String name) {
    for (int count : List.of(1, Mechanism.MOST_CLAIMS)) {
      Map<String, String> claims = new TreeMap<>();
      // The longest values, in characters that take three bytes, must fit the limit on bytes.
      IntStream.range(0, count).forEach(i -> claims.put("c" + i, "港".repeat(2048)));
      IssuedSample sample = new IssuedSample(name, claims);
      for (int shown : List.of(count / 2, count)) {
        ClaimQuery query = ClaimQuery.fresh("shop", claims.keySet().stream().limit(shown).toList());
        assertThat(sample.verifier.verify(sample.present(query), query)).hasSize(shown);
      }
    }
  }
}
