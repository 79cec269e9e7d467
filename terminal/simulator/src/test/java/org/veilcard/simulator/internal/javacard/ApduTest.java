package org.veilcard.simulator.internal.javacard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilcard.simulator.internal.javacard.SampleCard.ok;
import static org.veilcard.simulator.samples.MemoryApplet.ECHO;

import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.samples.MemoryApplet;

class ApduTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 254, 255, 256, 509, 1000})
  void commandsOfAnyLengthPassThroughTheSmallBuffer(int length) throws IOException {
    byte[] data = new byte[length];
    new Random(length).nextBytes(data);
    assertThat(new SampleCard(MemoryApplet.class).send(ECHO, 0, data)).isEqualTo(ok(data));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "800B00", "800B00000201", "800B000001010203", "800B00000001"})
  void lengthsThatDoNotAddUpNeverReachTheApplet(String command) throws IOException {
    SampleCard card = new SampleCard(MemoryApplet.class);
    assertThat(card.send(command)).isEqualTo("6700");
    assertThat(card.work.counts()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"SHORT_APDUS", "T0"})
  void someLinksRefuseExtendedLength(Quirk quirk) throws IOException {
    SampleCard card = new SampleCard(MemoryApplet.class, quirk);
    assertThat(card.card.carriesExtendedLength()).isFalse();
    assertThat(card.send(ECHO, 0, new byte[256])).isEqualTo("6700");
  }

  @Test
  void underT0TheReplyToACommandWithDataMustBeFetched() throws IOException {
    SampleCard card = new SampleCard(MemoryApplet.class, Quirk.T0);
    assertThat(card.send("800B000003AABBCC00")).isEqualTo("6103");
    assertThat(card.send("00C0000001")).isEqualTo("AA6102");
    assertThat(card.send("00C0000002")).isEqualTo("BBCC9000");
    assertThat(card.send("00C0000002")).as("now it is the applet's").isEqualTo("6D00");
  }

  @Test
  void anotherApplicationIsNotFound() throws IOException {
    SampleCard card = new SampleCard(MemoryApplet.class);
    card.card.reset();
    assertThat(card.send("00A4040005A000000003")).isEqualTo("6A82");
  }
}
