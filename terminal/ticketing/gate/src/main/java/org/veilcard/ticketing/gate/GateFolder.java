package org.veilcard.ticketing.gate;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.sync.Briefing;

/** All that a gate keeps. It holds no key that can issue. */
public record GateFolder(Path path) {
  /**
   * Who the gate is.
   *
   * @param key what it shows the back office
   * @param certificate PEM text of what to trust for TLS; empty for the system's authorities
   */
  public record Identity(String name, URI office, String key, String certificate) {}

  /**
   * Fills a new folder with which a gate can start offline.
   *
   * @param register enters the gate at the office and returns its key; it runs once all else has
   *     been checked, so that a refusal leaves no gate registered that has no folder
   */
  public static GateFolder create(
      Path path,
      String name,
      URI office,
      String certificate,
      Briefing briefing,
      Supplier<String> register) {
    SafeFiles.requireVacant(path);
    OfficeLink.check(office, certificate);
    GateFolder folder = new GateFolder(PilotFiles.createFolder(path));
    String key = register.get();
    PilotFiles.write(folder.briefingFile(), briefing);
    PilotFiles.write(folder.identityFile(), new Identity(name, office, key, certificate));
    return folder;
  }

  public Identity identity() {
    if (!Files.exists(identityFile())) {
      throw new PilotException(
          path + " is not a gate's folder. Make one with: veilcard pilot gates add");
    }
    return PilotFiles.read(identityFile(), Identity.class);
  }

  /** What the gate learnt at its last sync. */
  Briefing briefing() {
    return Briefing.decode(briefingFile().toString(), PilotFiles.read(briefingFile()));
  }

  /** Claims the folder until the channel is closed, or the process dies. */
  FileChannel lock() {
    try {
      FileChannel channel =
          FileChannel.open(
              path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() != null) {
        return channel;
      }
      channel.close();
    } catch (IOException e) {
      throw new PilotException("Cannot lock " + path + ": " + SafeFiles.reason(e) + ".", e);
    }
    throw new PilotException("The gate in " + path + " is already running.");
  }

  private Path identityFile() {
    return path.resolve("gate.json");
  }

  Path briefingFile() {
    return path.resolve("briefing.json");
  }

  Path journalFile() {
    return path.resolve("journal.db");
  }

  Path scratch() {
    return path.resolve("scratch");
  }

  /** An inspector may read a folder whose gate is running. */
  Path inspectorScratch() {
    return path.resolve("scratch-inspector");
  }
}
