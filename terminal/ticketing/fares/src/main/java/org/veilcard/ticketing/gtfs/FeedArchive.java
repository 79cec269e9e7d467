package org.veilcard.ticketing.gtfs;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.input.ChecksumInputStream;
import org.tukaani.xz.LZMAInputStream;
import org.veilcard.ticketing.PilotException;

/** A zip, as Windows, macOS, 7-Zip, Info-ZIP and Python write it. */
final class FeedArchive implements AutoCloseable {
  /** The compressor's version and the length of its settings, which come before those. */
  private static final int LZMA_PREAMBLE = 4;

  /** These methods need a native library. */
  private static final List<Integer> ZSTANDARD =
      List.of(ZipMethod.ZSTD.getCode(), ZipMethod.ZSTD_DEPRECATED.getCode());

  private final Path source;
  private final ZipFile zip;

  FeedArchive(Path source) {
    this.source = source;
    try {
      zip = ZipFile.builder().setPath(source).get();
    } catch (IOException e) {
      throw new PilotException(source + " is neither a folder nor a whole zip file.", e);
    }
  }

  List<Feed.Member> members() {
    return Collections.list(zip.getEntries()).stream()
        .filter(entry -> !entry.isDirectory())
        .map(entry -> new Feed.Member(entry.getName(), entry.getSize(), () -> open(entry)))
        .toList();
  }

  /** The library leaves the checksum to its caller, and a damaged price must not pass. */
  private InputStream open(ZipArchiveEntry entry) throws IOException {
    return ChecksumInputStream.builder()
        .setInputStream(unpacked(entry))
        .setChecksum(new CRC32())
        .setExpectedChecksumValue(entry.getCrc())
        .setCountThreshold(entry.getSize())
        .get();
  }

  private InputStream unpacked(ZipArchiveEntry entry) throws IOException {
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw new PilotException(source + " has a password. Unpack it, and give the folder.");
    }
    if (entry.getMethod() == ZipMethod.LZMA.getCode()) {
      DataInputStream packed = new DataInputStream(zip.getRawInputStream(entry));
      packed.skipNBytes(LZMA_PREAMBLE);
      byte settings = packed.readByte();
      int dictionary = Integer.reverseBytes(packed.readInt());
      LZMAInputStream lzma = new LZMAInputStream(packed, entry.getSize(), settings, dictionary);
      lzma.enableRelaxedEndCondition();
      return lzma;
    }
    if (!zip.canReadEntryData(entry) || ZSTANDARD.contains(entry.getMethod())) {
      throw new PilotException(
          "%s is packed by a rare method, number %d. Unpack it, and give the folder."
              .formatted(source, entry.getMethod()));
    }
    return zip.getInputStream(entry);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
