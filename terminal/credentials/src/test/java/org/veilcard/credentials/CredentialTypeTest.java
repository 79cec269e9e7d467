package org.veilcard.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.credentials.idemix.IdemixSamples;

class CredentialTypeTest {
  private static final Scheme SCHEME = Scheme.IDEMIX_1024;

  @ParameterizedTest
  @CsvSource({
    "int, 0, ''", "int, ' 0256 ', 0100", "int, 9223372036854775807, 7fffffffffffffff",
        "date, 1990-01-31, 012fa6e3",
    "bool, TRUE, 01", "bool, no, ''", "text, '', 01", "text, ' é', 0120c3a9"
  })
  void encodesValuesAndBack(String kind, String typed, String hex) {
    Attribute attribute = Attribute.parse("x:" + kind);
    byte[] value = AttributeValues.encode(SCHEME, attribute, typed);
    assertThat(HexFormat.of().formatHex(value)).isEqualTo(hex);
    assertThat(AttributeValues.decode(SCHEME, attribute.kind(), value))
        .isEqualTo(attribute.value(typed));
  }

  @ParameterizedTest
  @CsvSource({
    "int, -1",
    "int, 9223372036854775808",
    "int, 1.5",
    "int, ''",
    "date, 2023-02-29",
    "date, 01/02/2024",
    "date, 0000-01-01",
    "bool, 2"
  })
  void namesTheAttributeOfABadValue(String kind, String typed) {
    assertThatThrownBy(() -> Attribute.parse("x:" + kind).value(typed))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'x' takes");
  }

  @ParameterizedTest
  @CsvSource({
    "INT, 8000000000000000",
    "DATE, 65",
    "DATE, 012fa6e4",
    "BOOL, 02",
    "TEXT, ''",
    "TEXT, 0241",
    "TEXT, 01ff"
  })
  void refusesACardValueOfAnotherKind(AttributeKind kind, String hex) {
    assertThatThrownBy(() -> AttributeValues.decode(SCHEME, kind, HexFormat.of().parseHex(hex)))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void wantsExactlyItsAttributes() {
    CredentialType type = CredentialType.parse("note", " to : TEXT , ");
    assertThatThrownBy(() -> type.values(Map.of()))
        .hasMessageContaining("No value is given for 'to'");
    assertThatThrownBy(() -> type.values(Map.of("too", "x")))
        .hasMessageContainingAll("'too'", "has: to");
    assertThatThrownBy(() -> type.values(Map.of("to", "é".repeat(64) + "x")))
        .hasMessageContaining("129 bytes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a", "a:float", "a:int:secret", "a:int,a:bool", "1a:int", "a..b:int"})
  void refusesABadAttributeList(String attributes) {
    assertThatThrownBy(() -> CredentialType.parse("pass", attributes))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void laysOutTheDefinitionAsTheProtocolSays() {
    PublicIssuer issuer = IdemixSamples.ISSUER.publicHalf();
    byte[] label = "pass(zone:int,born:date,student:bool,name:text)".getBytes(UTF_8);
    TypeDefinition definition = TypeDefinition.parse(issuer.definition().bytes());
    assertThat(HexFormat.of().formatHex(definition.bytes()))
        .isEqualTo(
            "0104"
                + "0010"
                + "0004"
                + "000b"
                + issuer.keyFingerprint()
                + "2f"
                + HexFormat.of().formatHex(label)
                + "0000");
    assertThat(definition.name()).isEqualTo("pass");
    assertThat(definition.attributes()).isEqualTo(issuer.type().attributes());
  }

  @Test
  void cutsALabelBetweenCharactersYetBindsTheWholeType() {
    String start = "a:int," + "é".repeat(32) + ":int," + "ü".repeat(30);
    Issuer one = Issuer.demo(SCHEME, CredentialType.parse("x", start + "a:text"));
    Issuer other = Issuer.demo(SCHEME, CredentialType.parse("x", start + "b:text"));
    TypeDefinition definition = one.publicHalf().definition();
    assertThat(definition.label().getBytes(UTF_8)).hasSize(119);
    assertThat(definition.attributes().get(2)).hasToString("attribute3:text");
    assertThat(one.request().context()).isNotEqualTo(other.request().context());
  }
}
