package org.veilcard.card;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Map;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.SafeFiles;

/**
 * An operator's folder: {@code desk.json} for the desks, {@code gate.json} for the gates, and
 * {@code published.json} for everyone. Each method throws {@link BadInputException} if a file
 * cannot be read or written.
 */
public final class Operator {
  private Operator() {}

  /** Generates keys and saves them. The folder must be absent or empty. */
  public static DeskKeys create(Path folder) {
    SafeFiles.requireVacant(folder);
    DeskKeys keys = DeskKeys.generate();
    SafeFiles.createFolder(
        folder,
        Map.of(KeyFile.PUBLISHED.fileName(), keys.published().toJson()),
        Map.of(
            KeyFile.DESK.fileName(), keys.toJson(),
            KeyFile.GATE.fileName(), keys.gateKeys().toJson()));
    return keys;
  }

  /**
   * Replaces the older gate key. Gates that have the new file still take cards that missed this
   * rotation, but not those that missed two.
   */
  public static DeskKeys rotateGateKey(Path folder) {
    return replace(folder, read(folder).withNewGateKey());
  }

  /** Adds a desk key. A card obeys the old one until a desk has called {@link Card#updateKeys}. */
  public static DeskKeys rotateDeskKey(Path folder) {
    return replace(folder, read(folder).withNewDeskKey());
  }

  /**
   * Drops the keys that rotation has superseded. Until then a desk takes anything that holds one
   * for a card, and tells it PINs and the new keys; afterwards no desk can reach a card that still
   * lacks the current desk key, or both current gate keys.
   */
  public static DeskKeys retire(Path folder) {
    return replace(folder, read(folder).withoutOldKeys());
  }

  /** Writes the other two files again from {@code desk.json}, as after an interrupted rotation. */
  public static DeskKeys repair(Path folder) {
    return replace(folder, read(folder));
  }

  private static DeskKeys read(Path folder) {
    return DeskKeys.read(folder.resolve(KeyFile.DESK.fileName()));
  }

  /** The desks' file goes first: it holds every key, so no gate gets one that could be lost. */
  private static DeskKeys replace(Path folder, DeskKeys keys) {
    SafeFiles.replacePrivate(
        folder.resolve(KeyFile.DESK.fileName()), keys.toJson().getBytes(UTF_8));
    SafeFiles.replacePrivate(
        folder.resolve(KeyFile.GATE.fileName()), keys.gateKeys().toJson().getBytes(UTF_8));
    SafeFiles.replace(
        folder.resolve(KeyFile.PUBLISHED.fileName()), keys.published().toJson().getBytes(UTF_8));
    return keys;
  }
}
