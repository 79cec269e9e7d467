package org.veilcard.ticketing.gtfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAOutputStream;
import org.tukaani.xz.XZOutputStream;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.TestPilot;

class FeedArchiveTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "STORED,''",
    "DEFLATED,export\\gtfs\\",
    "ENHANCED_DEFLATED,a/b/c/",
    "BZIP2,./",
    "LZMA,Fahrpläne/",
    "XZ,''"
  })
  void readsEveryCommonMethodAndLayout(ZipMethod method, String prefix) throws IOException {
    assertThat(GtfsImport.read(zip(method, 0, prefix)))
        .isEqualTo(GtfsImport.read(TestPilot.SAMPLE_FEED));
  }

  @Test
  void namesWhatIsWrongWithAnArchive() {
    assertThatThrownBy(() -> GtfsImport.read(zip(ZipMethod.STORED, 1, "")))
        .hasMessageContainingAll("agency.txt", "Checksum");
    assertThatThrownBy(() -> GtfsImport.read(zip(ZipMethod.PPMD, 0, "")))
        .hasMessageContaining("Unpack it");
    assertThatThrownBy(() -> GtfsImport.read(zip(ZipMethod.STORED, 0, "bus/", "rail/")))
        .hasMessageContaining("several feeds: bus/, rail/");
  }

  private Path zip(ZipMethod method, int checksumError, String... prefixes) throws IOException {
    Path zip = folder.resolve("feed.dat");
    try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(zip)) {
      out.setEncoding("IBM437");
      out.setUseZip64(Zip64Mode.Always);
      for (String prefix : prefixes) {
        for (Path file : PilotFiles.list(TestPilot.SAMPLE_FEED)) {
          byte[] plain = PilotFiles.read(file);
          byte[] packed = packed(method, plain);
          CRC32 checksum = new CRC32();
          checksum.update(plain);
          ZipArchiveEntry entry = new ZipArchiveEntry(prefix + file.getFileName());
          entry.setMethod(method.getCode());
          entry.setSize(plain.length);
          entry.setCompressedSize(packed.length);
          entry.setCrc(checksum.getValue() ^ checksumError);
          out.addRawArchiveEntry(entry, new ByteArrayInputStream(packed));
        }
      }
    }
    return zip;
  }

  private static byte[] packed(ZipMethod method, byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (method) {
          // Without a match of the greatest length, a Deflate stream is a Deflate64 stream too.
          case DEFLATED, ENHANCED_DEFLATED ->
              new DeflaterOutputStream(packed, new Deflater(6, true));
          case BZIP2 -> new BZip2CompressorOutputStream(packed, 1);
          case XZ -> new XZOutputStream(packed, new LZMA2Options(0));
          case LZMA -> lzma(packed);
          default -> packed;
        }) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  private static OutputStream lzma(ByteArrayOutputStream packed) throws IOException {
    LZMA2Options options = new LZMA2Options(0);
    LZMAOutputStream lzma = new LZMAOutputStream(packed, options, true);
    DataOutputStream header = new DataOutputStream(packed);
    header.write(new byte[] {9, 4, 5, 0, (byte) lzma.getProps()});
    header.writeInt(Integer.reverseBytes(options.getDictSize()));
    return lzma;
  }
}
