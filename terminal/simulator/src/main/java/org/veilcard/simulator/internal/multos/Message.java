package org.veilcard.simulator.internal.multos;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** One message to or from the stand-in, as {@code card-multos/host/pipe.c} describes them. */
record Message(char type, List<byte[]> fields) {
  static final char COMMAND = 'A';
  static final char RESET = 'R';
  static final char SAVE = 'S';
  static final char LOAD = 'L';
  static final char ARM_CUT = 'C';
  static final char NO_CURVES = 'N';
  static final char VARIABLE = 'V';
  static final char WROTE = 'W';
  static final char COUNT = 'M';
  static final char DONE = 'D';
  static final char ABEND = 'X';
  static final char POWER_CUT = 'Z';

  static final int MAX_FIELD = 0xFFFF;

  static Message of(char type, byte[]... fields) {
    return new Message(type, List.of(fields));
  }

  static byte[] field(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
  }

  static byte[] field(String text) {
    return text.getBytes(US_ASCII);
  }

  static Message read(DataInputStream in) throws IOException {
    char type = (char) in.readUnsignedByte();
    List<byte[]> fields = new ArrayList<>();
    for (int left = in.readUnsignedByte(); left > 0; left--) {
      byte[] field = new byte[in.readUnsignedShort()];
      in.readFully(field);
      fields.add(field);
    }
    return new Message(type, fields);
  }

  void write(DataOutputStream out) throws IOException {
    out.writeByte(type);
    out.writeByte(fields.size());
    for (byte[] field : fields) {
      out.writeShort(field.length);
      out.write(field);
    }
    out.flush();
  }

  byte[] bytes(int index) {
    return fields.get(index);
  }

  String text(int index) {
    return new String(bytes(index), US_ASCII);
  }

  int integer(int index) {
    return ByteBuffer.wrap(bytes(index)).getInt();
  }

  BigInteger number(int index) {
    return new BigInteger(1, bytes(index));
  }
}
