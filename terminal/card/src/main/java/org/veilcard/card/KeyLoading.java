package org.veilcard.card;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;

/** Puts an operator's keys on a card. */
final class KeyLoading {
  private KeyLoading() {}

  /** The commands that make a blank card an operator's. */
  static List<WireCommand> personalisation(
      String userPin, String adminPin, DeskKeys keys, HolderCode code, DeskSecret secret) {
    List<WireCommand> commands = new ArrayList<>();
    for (byte[] key : keys.cardKeys()) {
      commands.add(Instruction.SET_KEY.with(commands.size(), key));
    }
    commands.add(Instruction.SET_KEY.with(Commands.HOLDER_CODE, code.key()));
    commands.add(Instruction.SET_KEY.with(Commands.DESK_SECRET, secret.bytes()));
    commands.add(Commands.personalise(true, userPin, adminPin));
    return commands;
  }

  /** Replaces each key that is not the current one, and returns how many those were. */
  static int update(SelectedCard session, DeskKeys keys) throws IOException {
    List<String> held = new Inventory(session).keyHashes();
    int replaced = 0;
    for (int slot = 0; slot < held.size(); slot++) {
      byte[] key = keys.cardKeys().get(slot);
      if (!Fingerprint.of(key).equals(held.get(slot))) {
        session.run(Instruction.SET_KEY.with(slot, key));
        replaced++;
      }
    }
    return replaced;
  }
}
