package org.veilcard.ticketing.fares;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.veilcard.credentials.TextFiles;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;

/**
 * The tariff's files in a pilot's folder, and a note of what they said when they were last in
 * force. That note tells an edit from a copy of the folder that has merely fallen behind.
 */
public final class TariffFolder {
  private static final String LAST_IN_FORCE = "tariff-in-force.json";

  private static final int MAX_BYTES = 16 << 20;

  /**
   * The files at one moment.
   *
   * @param bytes the digest of their bytes
   */
  public record Snapshot(String bytes, TariffText text) {}

  /**
   * The files as they were when they last held the tariff in force.
   *
   * @param version counts the tariffs that have been in force
   */
  public record Agreed(int version, Snapshot files) {}

  private final Path folder;
  private final Charset encoding;
  private final boolean trial;

  /**
   * @param encoding of files that have no byte order mark
   */
  public TariffFolder(Path folder, Charset encoding) {
    this(folder, encoding, false);
  }

  private TariffFolder(Path folder, Charset encoding, boolean trial) {
    this.folder = folder;
    this.encoding = encoding;
    this.trial = trial;
  }

  /** For a run on a scratch database: it takes the files as they are, and changes none. */
  public TariffFolder forTrial() {
    return new TariffFolder(folder, encoding, true);
  }

  public boolean isTrial() {
    return trial;
  }

  public Path path() {
    return folder;
  }

  /** Writes a new pilot's tariff. */
  public void create(Tariff tariff) {
    replace(1, TariffText.of(tariff));
  }

  /** The tariff that the files hold now, whether or not it is in force. */
  public Tariff tariff() {
    return read().text().parse(folder);
  }

  /** Files that are unchanged since they were read with another encoding need it no more. */
  public Snapshot read() {
    String bytes = digestOfBytes();
    return note()
        .map(Agreed::files)
        .filter(files -> encoding.equals(UTF_8) && files.bytes().equals(bytes))
        .orElseGet(
            () ->
                new Snapshot(
                    bytes,
                    new TariffText(
                        text(Tariff.STATIONS),
                        text(Tariff.PRODUCTS),
                        Files.exists(folder.resolve(Tariff.TRANSFERS))
                            ? text(Tariff.TRANSFERS)
                            : "")));
  }

  private String text(String file) {
    String text = TextFiles.parse(folder.resolve(file), encoding, MAX_BYTES, all -> all);
    if (text.isEmpty()) {
      throw new PilotException(folder.resolve(file) + " is empty, as after a save that failed.");
    }
    return text;
  }

  /** Changes with any edit. A file that is absent or too large to be read counts by its size. */
  public String digestOfBytes() {
    return List.of(Tariff.STATIONS, Tariff.PRODUCTS, Tariff.TRANSFERS).stream()
        .map(folder::resolve)
        .map(
            file ->
                Files.isRegularFile(file) && Files.isReadable(file) && size(file) <= MAX_BYTES
                    ? Secrets.digest(PilotFiles.read(file))
                    : Long.toString(size(file)))
        .collect(joining(" "));
  }

  private static long size(Path file) {
    return file.toFile().length();
  }

  /** Empty for a folder that an earlier release made. */
  public Optional<Agreed> agreed() {
    return trial ? Optional.empty() : note();
  }

  private Optional<Agreed> note() {
    try {
      return Optional.of(PilotFiles.read(folder.resolve(LAST_IN_FORCE), Agreed.class));
    } catch (PilotException absentOrDamaged) {
      // The database has every tariff that was in force, so the note can be made again.
      return Optional.empty();
    }
  }

  /** Notes that these files hold the tariff in force, unless the folder is read-only. */
  public void agree(Agreed agreed) {
    if (isWritable() && !agreed().equals(Optional.of(agreed))) {
      PilotFiles.write(folder.resolve(LAST_IN_FORCE), agreed);
    }
  }

  /** Overwrites the files with the tariff in force, unless the folder is read-only. */
  public void replace(int version, TariffText text) {
    if (!isWritable()) {
      return;
    }
    write(Tariff.STATIONS, text.stations());
    write(Tariff.PRODUCTS, text.products());
    if (text.transfers().isEmpty()) {
      PilotFiles.delete(folder.resolve(Tariff.TRANSFERS));
    } else {
      write(Tariff.TRANSFERS, text.transfers());
    }
    agree(new Agreed(version, new Snapshot(digestOfBytes(), text)));
  }

  /** Copies the files that there are into another folder. */
  public void copyTo(Path target) {
    for (String file : List.of(Tariff.STATIONS, Tariff.PRODUCTS, Tariff.TRANSFERS, LAST_IN_FORCE)) {
      if (Files.exists(folder.resolve(file))) {
        PilotFiles.copy(folder.resolve(file), target.resolve(file));
      }
    }
  }

  private boolean isWritable() {
    return !trial && Files.isWritable(folder);
  }

  /** With the byte order mark that tells a spreadsheet that the file is UTF-8. */
  private void write(String file, String text) {
    PilotFiles.write(folder.resolve(file), ("\ufeff" + text.replace("\n", "\r\n")).getBytes(UTF_8));
  }
}
