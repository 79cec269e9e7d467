package org.veilcard.bench.calibration;

import static org.veilcard.bench.calibration.Experiment.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.veilcard.simulator.CalibrationApplication;
import org.veilcard.simulator.meter.Chip;
import org.veilcard.simulator.meter.ReaderLink;

/**
 * Which operation of the calibration application times which term. The numbers of the operations
 * are those in its sources. Where an operation has a price for each call and one for each byte, a
 * short input gives the first and a long one the second.
 */
final class Experiments {
  private static final int FULL = 256;
  private static final int BLOCK = 16;

  /** With its status word, this reply still fits one ISO 14443 frame, and a full one does not. */
  private static final int ONE_FRAME = 240;

  private Experiments() {}

  /** The experiments for the terms of this list, on this link. */
  static List<Experiment> of(Chip chip, ReaderLink link) {
    List<Experiment> all = chip.runsBytecode() ? javaCard() : multos();
    all.add(Experiment.reply("apdu", 1));
    all.add(Experiment.reply(link.byteTerm(chip), ONE_FRAME));
    if (link.contactless()) {
      all.add(Experiment.reply("frame_14443_chained", FULL));
    }
    return all;
  }

  private static List<Experiment> javaCard() {
    List<Experiment> all = new ArrayList<>();
    all.add(loop("bytecode_other", 0x00, 1));
    all.add(loop("bytecode_access", 0x01, 0));
    all.add(loop("bytecode_call", 0x02, 0));
    all.add(loop("native_call", 0x03, 1));
    all.add(loop("native_copy_byte", 0x03, FULL));
    all.add(loop("native_compare_byte", 0x04, FULL));
    all.add(loop("write_single", 0x05, 0));
    all.add(loop("write_single_unchanged", 0x06, 0));
    all.add(loop("write_block", 0x07, FULL));
    all.add(loop("write_block_from_persistent", 0x08, FULL));
    all.add(loop(List.of("transaction_begin", "transaction_commit"), Operands.MODULUS, 0x09, 1));
    all.add(loop("transaction_write", 0x09, 6));
    all.add(loop("pin_check", 0x0A, 0));
    all.add(loop("sha256_call", 0x10, BLOCK));
    all.add(loop("sha256_block", 0x10, FULL));
    all.add(loop("random_call", 0x11, BLOCK));
    all.add(loop("random_byte", 0x11, FULL));
    all.add(loop("aes_set_key", 0x12, 0));
    all.add(loop("cipher_init", 0x13, 0));
    all.add(loop("key_clear", 0x14, 0));
    all.add(loop("key_get", 0x15, 0));
    all.add(loop("aes_call", 0x16, BLOCK));
    all.add(loop("aes_byte", 0x16, FULL));
    all.add(loop("aes_cmac_call", 0x17, BLOCK));
    for (int bits : List.of(512, 768, 1024, 1280, 1536, 2048)) {
      all.add(loop("rsa_public_" + bits, 0x20, bits / Byte.SIZE));
      all.add(loop("rsa_private_" + bits, 0x21, bits / Byte.SIZE));
    }
    for (int bits : List.of(512, 1024, 2048)) {
      all.add(loop("rsa_set_modulus_" + bits, 0x22, bits / Byte.SIZE));
      all.add(loop("rsa_set_exponent_" + bits, 0x23, bits / Byte.SIZE));
    }
    all.addAll(onCurve(Operands.p256(), 256));
    all.add(loop(List.of("ecdsa_init_256"), Operands.p256(), 0x35, 32));
    all.add(loop(List.of("ecdsa_sign_256"), Operands.p256(), 0x36, 32));
    all.addAll(onCurve(Operands.bls12381(), 384));
    return all;
  }

  private static List<Experiment> onCurve(Operands curve, int bits) {
    List<String> terms =
        List.of("ec_set_s_", "ec_set_point_", "ec_agreement_init_", "ec_multiply_", "ec_pace_gm_");
    return IntStream.range(0, terms.size())
        .mapToObj(i -> loop(List.of(terms.get(i) + bits), curve, 0x30 + i, bits / Byte.SIZE))
        .toList();
  }

  private static List<Experiment> multos() {
    List<Experiment> all = new ArrayList<>();
    all.add(loop("basic_block", 0, 0));
    all.add(loop("primitive_call", 1, 1));
    all.add(loop("block_op_byte", 1, FULL));
    all.add(loop("static_write", 2, 1));
    all.add(loop("static_byte", 2, FULL));
    all.add(loop("int_multiply_call", 3, 0));
    all.add(loop("int_multiply_byte2", 4, 0));
    all.add(loop("int_divide_byte2", 5, 0));
    all.add(loop("sha256_call", 6, BLOCK));
    all.add(loop("sha256_byte", 6, FULL));
    all.add(loop("aes_call", 7, BLOCK));
    all.add(loop("aes_byte", 7, FULL));
    all.add(loop("random", 8, 0));
    Operands brief = Operands.power("03");
    Operands sparse = Operands.power("80" + "00".repeat(30) + "01");
    Operands dense = Operands.power("FF".repeat(32));
    for (int bits : List.of(1024, 2048)) {
      int size = bits / Byte.SIZE;
      all.add(loop("modmul_" + bits, 9, size));
      all.add(loop("mod_reduce_" + bits, 10, size));
      all.add(loop(List.of("rsa_verify_" + bits + "_call"), brief, 11, size));
      all.add(loop(List.of("secure_modexp_" + bits + "_call"), brief, 12, size));
      all.add(loop(List.of("rsa_verify_" + bits + "_bit"), sparse, 11, size));
      all.add(loop(List.of("rsa_verify_" + bits + "_set_bit"), dense, 11, size));
      all.add(loop(List.of("secure_modexp_" + bits + "_bit"), dense, 12, size));
    }
    Operands domain = Operands.p256Domain();
    all.add(loop(List.of("ec_add_256"), domain, 13, 0));
    all.add(loop(List.of("ec_multiply_256"), domain, 14, 0));
    all.add(Experiment.whole("select", CalibrationApplication.select()));
    return all;
  }
}
