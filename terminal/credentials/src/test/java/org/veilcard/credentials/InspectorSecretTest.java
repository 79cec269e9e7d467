package org.veilcard.credentials;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class InspectorSecretTest {
  @Test
  void decryptsNothingLongerThanAnAttribute() {
    InspectorSecret secret = InspectorSecret.generate();
    UnaryOperator<BigInteger> roundTrip =
        m -> secret.decrypt(secret.key().g().modPow(m, secret.key().n()));
    assertThat(roundTrip.apply(ONE.shiftLeft(256).subtract(ONE)).bitCount()).isEqualTo(256);
    assertThatThrownBy(() -> roundTrip.apply(ONE.shiftLeft(256)))
        .isInstanceOf(RefusedException.class);
  }
}
