package org.veilcard.cli.flash;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.smartcardio.CommandAPDU;
import org.veilcard.card.Transport;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.flash.LoadUnit.Part;

/** The commands with which MULTOS loads and deletes applications. */
final class MultosLoader {
  private static final int CLASS = 0xBE;
  private static final int OPEN = 0x12;
  private static final int CREATE = 0x16;
  private static final int DELETE = 0x18;
  private static final int PIECE = 255;

  /** One APDU, with what it does in words. */
  record Step(String purpose, CommandAPDU apdu) {}

  private MultosLoader() {}

  static List<Step> load(LoadUnit unit, Certificate certificate) {
    certificate.requireCode(unit.part(Part.CODE));
    List<Step> steps = new ArrayList<>();
    steps.add(
        new Step(
            "open the application",
            new CommandAPDU(CLASS, OPEN, 0, 0, certificate.openData(unit), 2)));
    for (Part part :
        List.of(Part.DIR, Part.FCI, Part.CODE, Part.STATIC, Part.SIGNATURE, Part.KTU)) {
      steps.addAll(pieces("load the " + part + " part", part.instruction, unit.part(part), true));
    }
    steps.addAll(pieces("accept the load certificate", CREATE, certificate.bytes(), false));
    return steps;
  }

  static List<Step> delete(Certificate certificate) {
    return pieces("accept the delete certificate", DELETE, certificate.bytes(), false);
  }

  /** Stops at the first refusal, since a load must not be retried blindly. */
  static void send(List<Step> steps, Transport card) throws IOException {
    for (Step step : steps) {
      byte[] response = card.transmit(step.apdu().getBytes()).response();
      int status = ByteBuffer.wrap(response).getChar(response.length - 2);
      if (status != 0x9000 && status >> 8 != 0x61) {
        throw Failure.card(
            "The card refused to %s (%04X), and nothing was retried.\n"
                    .formatted(step.purpose(), status)
                + "Check that the certificate is for this card and that the card has room.");
      }
    }
  }

  private static List<Step> pieces(
      String purpose, int instruction, byte[] data, boolean addressed) {
    List<Step> steps = new ArrayList<>();
    for (int offset = 0; offset < data.length; offset += PIECE) {
      byte[] piece = Arrays.copyOfRange(data, offset, Math.min(data.length, offset + PIECE));
      int address = addressed ? offset : 0;
      steps.add(
          new Step(
              purpose, new CommandAPDU(CLASS, instruction, address >> 8, address & 0xFF, piece)));
    }
    return steps;
  }
}
