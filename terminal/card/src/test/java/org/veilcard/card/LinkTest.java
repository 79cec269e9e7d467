package org.veilcard.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.card.internal.wire.Command;
import org.veilcard.card.internal.wire.Instruction;
import org.veilcard.card.internal.wire.Link;
import org.veilcard.card.internal.wire.Reply;
import org.veilcard.card.internal.wire.Status;

/** Commands and replies as APDUs. */
class LinkTest {
  private static final Command LONG = Instruction.ISSUE_KEY.with(3, new byte[256]);

  @Test
  void chainsALongCommandAndJoinsALongReply() throws IOException {
    ScriptedCard card = new ScriptedCard(false, "9000", "016100", "6C02", "02039000");
    Reply reply = new Link(card).exchange(LONG);
    assertThat(card.commands)
        .containsExactly(
            "90420003FE" + "00".repeat(254), "80420003020000" + "00", "00C0000000", "00C0000002");
    assertThat(reply.data()).containsExactly(1, 2, 3);
    assertThat(reply.ok()).isTrue();
  }

  @Test
  void aRefusalEndsAChain() throws IOException {
    ScriptedCard card = new ScriptedCard(false, "6883");
    assertThat(new Link(card).exchange(LONG).status()).isEqualTo(Status.CHAIN_BROKEN);
    assertThat(card.commands).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"true,true,80420003000100", "true,false,90420003FE", "false,true,90420003FE"})
  void extendedLengthNeedsBothCardAndLink(boolean onCard, boolean onLink, String start)
      throws IOException {
    ScriptedCard card = new ScriptedCard(onLink, "9000");
    Link link = new Link(card);
    link.negotiate(onCard);
    link.exchange(LONG);
    assertThat(card.commands.get(0)).startsWith(start);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 256, 9000})
  void aCardThatNeverStopsIsCutOff(int bytesEachTime) {
    ScriptedCard card = new ScriptedCard(false, "00".repeat(bytesEachTime) + "6100");
    assertThatThrownBy(() -> new Link(card).exchange(Instruction.LOG.with(0)))
        .isInstanceOf(CardFaultException.class)
        .hasMessageContaining("does not end");
    assertThat(card.commands).hasSizeLessThan(200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "90", "009000"})
  void aMuteOrHastyCardIsAFault(String response) {
    assertThatThrownBy(() -> new Link(new ScriptedCard(false, response)).exchange(LONG))
        .isInstanceOf(CardFaultException.class);
  }
}
