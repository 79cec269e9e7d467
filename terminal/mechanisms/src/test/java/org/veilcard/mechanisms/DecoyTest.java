package org.veilcard.mechanisms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecoyTest {
  @ParameterizedTest
  @ValueSource(strings = {"sd-jwt", "hmac", "merkle"})
  void aPresentationOfOneClaimLooksTheSameUpToEightClaims(String name) {
    Set<Integer> sizes = new HashSet<>();
    Map<String, String> claims = new HashMap<>();
    while (claims.size() < 8) {
      claims.put("claim" + claims.size(), "value");
      sizes.add(new IssuedSample(name, claims).present(MechanismContract.query("claim0")).length);
    }
    assertThat(sizes).hasSize(1);
  }
}
