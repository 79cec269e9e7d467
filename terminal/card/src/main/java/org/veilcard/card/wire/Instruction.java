package org.veilcard.card.wire;

/** The commands of the card protocol, with their class and instruction bytes. */
public enum Instruction {
  VERIFY(0x00, 0x20),
  CHANGE_PIN(0x00, 0x24),
  UNBLOCK(0x00, 0x2C),
  CLAIM(0x80, 0x02),
  PERSONALISE(0x80, 0x10),
  SET_KEY(0x80, 0x12),
  SELF_TEST(0x80, 0x14),
  STATUS(0x80, 0x16),
  LIST(0x80, 0x18),
  REMOVE(0x80, 0x1A),
  LOG(0x80, 0x1C),
  OPEN_CHANNEL(0x80, 0x30),
  EXCHANGE(0x80, 0x32),
  PROVE(0x80, 0x34),
  ISSUE_BEGIN(0x80, 0x40),
  ISSUE_KEY(0x80, 0x42),
  ISSUE_VALUES(0x80, 0x44),
  ISSUE_STEP(0x80, 0x46),
  DOCUMENT(0x80, 0x48),
  PREPARE(0x80, 0x50),
  SHOW(0x80, 0x52),
  ENTER(0x80, 0x54),
  ACKNOWLEDGE(0x80, 0x56),
  COMMIT(0x80, 0x60),
  CHALLENGE(0x80, 0x62),
  RESPOND(0x80, 0x64),
  WITNESS(0x80, 0x66),
  GREET(0x80, 0xA6),
  ASK(0x80, 0xA8),
  REFILL(0x80, 0xAA),
  RECEIPT(0x80, 0xAC),
  DESCRIBE(0x80, 0xCA);

  private final int cla;
  private final int ins;

  Instruction(int cla, int ins) {
    this.cla = cla;
    this.ins = ins;
  }

  /** This command with its parameter and data. */
  public WireCommand with(int p2, byte[] data) {
    return new WireCommand(cla, ins, 0, p2, data);
  }

  /** This command with the one byte that stands for no data. */
  public WireCommand with(int p2) {
    return with(p2, new byte[1]);
  }

  /** The instruction byte. */
  public int ins() {
    return ins;
  }

  /** Whether a command is this one, protected or not. */
  public boolean matches(WireCommand command) {
    return command.ins() == ins;
  }
}
