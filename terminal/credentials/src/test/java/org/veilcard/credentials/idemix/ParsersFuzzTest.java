package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.credentials.idemix.IdemixSamples.ISSUER;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.TextFiles;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.Verifier;

/**
 * No bytes make a parser fail with anything but a clear refusal. By default this runs seeded
 * mutations of good files; with JAZZER_FUZZ=1 Jazzer explores from them.
 */
class ParsersFuzzTest {
  private static final IdemixSigningKey KEY = Holder.keyOf(ISSUER);
  private static final List<Consumer<byte[]>> PARSERS =
      List.of(
          data -> Verifier.verifySaved(ISSUER.publicHalf(), Proof.fromJson(TextFiles.decode(data))),
          data -> IrmaXml.parsePublic(TextFiles.decode(data)),
          data -> IrmaXml.parsePrivate(TextFiles.decode(data), KEY.verifyingKey().numbers().n()),
          data -> KeyProof.parse(TextFiles.decode(data)),
          data -> CredentialType.parse("pass", TextFiles.decode(data)),
          data -> TypeDefinition.parse(data).attributes());

  static Stream<byte[]> seeds() {
    Proof proof =
        Holder.issuedBy(ISSUER, IdemixSamples.VALUES)
            .answer(new Verifier().challenge(ISSUER.request("born", "name")));
    Stream<byte[]> texts =
        Stream.of(
                proof.toJson(),
                KEY.verifyingKey().xml(),
                KEY.xml(),
                new KeyProof(ONE, List.of(TWO)).toText(),
                "a:int,b:date:pin")
            .map(text -> text.getBytes(UTF_8));
    Random random = new Random(1);
    return Stream.concat(texts, Stream.of(ISSUER.publicHalf().definition().bytes()))
        .flatMap(
            good -> IntStream.range(0, 25).mapToObj(i -> i == 0 ? good : mutate(good, random)));
  }

  private static byte[] mutate(byte[] good, Random random) {
    byte[] bytes =
        Arrays.copyOf(good, random.nextInt(4) == 0 ? 1 + random.nextInt(good.length) : good.length);
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(160);
    return bytes;
  }

  /** Apart from the seeded run, because Jazzer's agent slows every test that shares its JVM. */
  @MethodSource("seeds")
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  @FuzzTest(maxDuration = "60s")
  void fuzz(byte[] data) {
    parsersRefuseClearly(data);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("seeds")
  void parsersRefuseClearly(byte[] data) {
    for (Consumer<byte[]> parser : PARSERS) {
      try {
        parser.accept(data == null ? new byte[0] : data);
      } catch (BadInputException | RefusedException e) {
        assertThat(e.getMessage()).isNotBlank().doesNotContain("\n").hasSizeLessThan(1200);
      }
    }
  }
}
