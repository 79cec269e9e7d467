package org.veilcard.card.wire;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.BadInputException;

/** Builds the commands that all schemes share. Does no I/O. */
public final class Commands {
  /** Selects the application. */
  public static final WireCommand SELECT =
      new WireCommand(0x00, 0xA4, 0x04, 0x00, HexFormat.of().parseHex("F05645494C4341524401"));

  /** The same, and asks for the control parameters, which hold the nonce of a quick channel. */
  public static final WireCommand SELECT_AT_GATE =
      new WireCommand(SELECT.cla(), SELECT.ins(), SELECT.p1(), 0x04, SELECT.data());

  /** P2 of VERIFY and CHANGE PIN. */
  public static final int USER_PIN = 1;

  public static final int ADMIN_PIN = 2;

  /** P2 of SET KEY, after the gate keys 0 and 1. */
  public static final int DESK_KEY = 2;

  public static final int HOLDER_CODE = 3;
  public static final int LOSS_CODE = 4;
  public static final int DESK_SECRET = 5;
  public static final int NEW_DESK_NOTE = 6;

  /** P2 of STATUS. */
  public static final int MEMORY = 0;

  public static final int KEY_HASHES = 1;
  public static final int LOSS_HASH = 2;
  public static final int TRACES = 3;
  public static final int ENTRY_COUNTS = 4;
  public static final int DESK_NOTE = 5;

  /** The bytes that name a batch of tokens. */
  public static final int BATCH_BYTES = 8;

  private static final int PIN_BYTES = 8;
  private static final int CARRY_OVER = 0xFF;

  private Commands() {}

  /** VERIFY. */
  public static WireCommand verify(int which, String pin) {
    return Instruction.VERIFY.with(which, pins(pin));
  }

  /** CHANGE PIN. */
  public static WireCommand changePin(int which, String oldPin, String newPin) {
    return Instruction.CHANGE_PIN.with(which, pins(oldPin, newPin));
  }

  /** UNBLOCK. */
  public static WireCommand unblock(String adminPin, String newUserPin) {
    return Instruction.UNBLOCK.with(USER_PIN, pins(adminPin, newUserPin));
  }

  /** PERSONALISE. */
  public static WireCommand personalise(boolean forOperator, String userPin, String adminPin) {
    return Instruction.PERSONALISE.with(forOperator ? 1 : 0, pins(userPin, adminPin));
  }

  /** LIST, for a slot's entry. */
  public static WireCommand listEntry(int slot) {
    return Instruction.LIST.with(0, new byte[] {(byte) slot});
  }

  /** LIST, for a slot's values. */
  public static WireCommand listValues(int slot) {
    return Instruction.LIST.with(1, new byte[] {(byte) slot});
  }

  /** REMOVE, for a type id in hexadecimal. */
  public static WireCommand remove(String typeId) {
    if (!typeId.matches("\\p{XDigit}{64}")) {
      throw new BadInputException("A type id has 64 hexadecimal digits.");
    }
    return Instruction.REMOVE.with(0, HexFormat.of().parseHex(typeId));
  }

  /** LOG, to turn it on or off. */
  public static WireCommand switchLog(boolean on) {
    return Instruction.LOG.with(1, new byte[] {(byte) (on ? 1 : 0)});
  }

  /** ISSUE BEGIN. */
  public static WireCommand issueBegin(long batch, byte[] definition) {
    return Instruction.ISSUE_BEGIN.with(
        0,
        new FieldWriter()
            .bytes(ByteBuffer.allocate(BATCH_BYTES).putLong(batch).array())
            .bytes(definition)
            .toBytes());
  }

  /** ISSUE VALUES, as few times as the values allow. */
  public static List<WireCommand> issueValues(List<byte[]> values) {
    return issueValues(values, Map.of());
  }

  /** ISSUE VALUES, with a source in place of the value at each index, from 1, that has one. */
  public static List<WireCommand> issueValues(
      List<byte[]> values, Map<Integer, AttributeRef> carried) {
    List<WireCommand> commands = new ArrayList<>();
    FieldWriter data = new FieldWriter();
    for (int index = 1; index <= values.size(); index++) {
      AttributeRef source = carried.get(index);
      FieldWriter item =
          source == null
              ? new FieldWriter().lv(values.get(index - 1))
              : new FieldWriter().number(CARRY_OVER, 1).bytes(source.bytes());
      if (data.toBytes().length + item.toBytes().length > WireCommand.MAX_DATA) {
        commands.add(Instruction.ISSUE_VALUES.with(0, data.toBytes()));
        data = new FieldWriter();
      }
      data.bytes(item.toBytes());
    }
    commands.add(Instruction.ISSUE_VALUES.with(0, data.toBytes()));
    return commands;
  }

  /** PREPARE, for one more showing. */
  public static WireCommand prepare(byte[] typeId, int mask) {
    return Instruction.PREPARE.with(0, selection(typeId, mask).toBytes());
  }

  /** PREPARE, to empty a shelf. */
  public static WireCommand discard(byte[] typeId, int mask) {
    return Instruction.PREPARE.with(1, selection(typeId, mask).toBytes());
  }

  /** SHOW. */
  public static WireCommand show(byte[] typeId, int mask, byte[] challengeData) {
    return Instruction.SHOW.with(0, selection(typeId, mask).bytes(challengeData).toBytes());
  }

  private static FieldWriter selection(byte[] typeId, int mask) {
    return new FieldWriter().bytes(typeId).number(mask, 2);
  }

  private static byte[] pins(String... pins) {
    byte[] data = new byte[PIN_BYTES * pins.length];
    Arrays.fill(data, (byte) 0xFF);
    for (int i = 0; i < pins.length; i++) {
      if (!pins[i].matches("[0-9]{4,8}")) {
        throw new BadInputException("A PIN is 4 to 8 digits, from 0 to 9.");
      }
      byte[] digits = pins[i].getBytes(StandardCharsets.US_ASCII);
      System.arraycopy(digits, 0, data, PIN_BYTES * i, digits.length);
    }
    return data;
  }
}
