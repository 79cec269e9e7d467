package org.veilcard.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.card.channel.CodeText;

/** Holder codes and loss codes, as people type them. */
class CodeTest {
  private static final byte[] KEY = HexFormat.of().parseHex("2B7E151628AED2A6ABF7158809CF4F3C");
  private static final String TEXT = CodeText.LOSS.format(KEY);

  @Test
  void theTextIsFixedForGood() {
    assertThat(TEXT).isEqualTo("1BFR-AHCA-5ETA-KAQX-RNH0-4WYK-SW9S");
    assertThat(LossCode.parse(TEXT).hash())
        .isEqualTo("d4ffb8b77f7d6b26196e9a070e983f6701a4c42dec813d4de1a535d20a7df536");
  }

  @Test
  void theTagIsTheCmacOfRfc4493() {
    byte[] message = HexFormat.of().parseHex("6BC1BEE22E409F96E93D7E117393172A");
    byte[] tag = HexFormat.of().parseHex("070A16B46B4D4144F79BDD9DD04A287C");
    LostCards lost = new LostCards(List.of(LossCode.generate(), LossCode.parse(TEXT)));
    assertThat(lost.include(new EntryReply(EntryOutcome.NO, Optional.empty(), tag, tag))).isFalse();
    assertThat(lost.include(new EntryReply(EntryOutcome.NO, Optional.empty(), message, tag)))
        .isTrue();
  }

  @Test
  void caseSpacesAndLookAlikesDoNotMatter() {
    for (String typed :
        List.of(
            TEXT.toLowerCase(Locale.ROOT),
            TEXT.replace("-", ""),
            TEXT.replace('-', '\u00A0'),
            TEXT.replace('-', '\u2013'),
            "\uFEFF " + TEXT + "\r\n",
            TEXT.replace('1', 'l').replace('0', 'O'))) {
      assertThat(LossCode.parse(typed).text()).isEqualTo(TEXT);
    }
  }

  @Test
  void everyWrongSymbolAndEverySwapIsCaught() {
    String symbols = TEXT.replace("-", "");
    Set<String> typos = new HashSet<>();
    for (int i = 0; i < symbols.length(); i++) {
      for (char other : "0123456789ABCDEFGHJKMNPQRSTUVWXYZ?".toCharArray()) {
        typos.add(symbols.substring(0, i) + other + symbols.substring(i + 1));
      }
      if (i > 0) {
        typos.add(
            symbols.substring(0, i - 1)
                + symbols.charAt(i)
                + symbols.charAt(i - 1)
                + symbols.substring(i + 1));
      }
    }
    typos.remove(symbols);
    assertThat(typos)
        .allSatisfy(
            typo ->
                assertThatThrownBy(() -> LossCode.parse(typo)).hasMessageContaining("mistyped"));
    assertThatThrownBy(() -> LossCode.parse(symbols.substring(1))).hasMessageContaining("has 27");
  }

  @Test
  void oneKindOfCodeDoesNotPassForTheOther() {
    assertThatThrownBy(() -> HolderCode.parse(TEXT)).hasMessageContaining("not a holder code");
  }

  @ParameterizedTest
  @ValueSource(bytes = {0, 1, -1})
  void extremeCodesSurvive(byte filler) {
    byte[] key = new byte[16];
    Arrays.fill(key, filler);
    assertThat(CodeText.HOLDER.parse(CodeText.HOLDER.format(key))).isEqualTo(key);
  }
}
