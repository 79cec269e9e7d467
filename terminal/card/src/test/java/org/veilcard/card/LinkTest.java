package org.veilcard.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.card.wire.ApduLink;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.StatusWord;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.card.wire.WireReply;

/** Commands and replies as APDUs. */
class LinkTest {
  private static final WireCommand LONG = Instruction.ISSUE_KEY.with(3, new byte[256]);

  @Test
  void chainsALongCommandAndJoinsALongReply() throws IOException {
    ScriptedCard card = new ScriptedCard(false, "9000", "016100", "6C02", "02039000");
    WireReply reply = link(card).exchange(LONG);
    assertThat(card.commands)
        .containsExactly(
            "90420003FE" + "00".repeat(254), "80420003020000" + "00", "00C0000000", "00C0000002");
    assertThat(reply.data()).containsExactly(1, 2, 3);
    assertThat(reply.ok()).isTrue();
  }

  @Test
  void aRefusalEndsAChain() throws IOException {
    ScriptedCard card = new ScriptedCard(false, "6883");
    assertThat(link(card).exchange(LONG).status()).isEqualTo(StatusWord.CHAIN_BROKEN);
    assertThat(card.commands).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"01,true,80420003000100", "01,false,90420003FE", "00,true,90420003FE"})
  void extendedLengthNeedsBothCardAndLink(String features, boolean onLink, String start)
      throws IOException {
    ScriptedCard card =
        new ScriptedCard(onLink, "6F09A5070101010F" + features + "0000" + "9000", "9000");
    Card.connect(card).session().exchange(LONG);
    assertThat(card.commands.get(1)).startsWith(start);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 256, 9000})
  void aCardThatNeverStopsIsCutOff(int bytesEachTime) {
    ScriptedCard card = new ScriptedCard(false, "00".repeat(bytesEachTime) + "6100");
    assertThatThrownBy(() -> link(card).exchange(Instruction.LOG.with(0)))
        .isInstanceOf(MalformedReplyException.class)
        .hasMessageContaining("does not end");
    assertThat(card.commands).hasSizeLessThan(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "90", "009000"})
  void aMuteOrHastyCardIsAFault(String response) {
    assertThatThrownBy(() -> link(new ScriptedCard(false, response)).exchange(LONG))
        .isInstanceOf(MalformedReplyException.class);
  }

  private static ApduLink link(Transport card) {
    return new ApduLink(apdu -> card.transmit(apdu).response());
  }
}
