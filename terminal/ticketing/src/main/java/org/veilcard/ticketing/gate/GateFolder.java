package org.veilcard.ticketing.gate;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.veilcard.credentials.internal.SafeFiles;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Storage;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.office.Office;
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

  /** Registers a gate with the office, and fills a new folder with which it can start offline. */
  public static GateFolder create(
      Path path, Office office, String name, String station, URI address, String certificate) {
    SafeFiles.requireVacant(path);
    OfficeLink.check(address, certificate);
    Station place = office.pilot().tariff().station(station);
    Briefing briefing = office.briefing(station);
    GateFolder folder = new GateFolder(Storage.createFolder(path));
    String key = office.gates().add(name, place);
    Storage.write(folder.briefingFile(), briefing);
    Storage.write(folder.identityFile(), new Identity(name, address, key, certificate));
    return folder;
  }

  public Identity identity() {
    if (!Files.exists(identityFile())) {
      throw new PilotException(
          path + " is not a gate's folder. Make one with: veilcard pilot gates add");
    }
    return Storage.read(identityFile(), Identity.class);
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
}
