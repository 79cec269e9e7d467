package org.veilcard.cli.flash;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;

/** Finds the applet's CAP file, and makes sure that it is ours before gp is given it. */
final class CapFile {
  static final String PACKAGE_AID = "F05645494C43415244";

  /** Where the header component gives the length of the package's identifier. */
  private static final int AID_LENGTH = 12;

  private CapFile() {}

  /**
   * The given file, or else the one that scripts/cap.sh leaves in a checkout or an installation.
   */
  static Path locate(@Nullable Path given) throws IOException {
    Path home = Path.of(System.getProperty("veilcard.home", "build"));
    Path shared = home.resolve("share/veilcard");
    Path cap = given;
    if (cap == null) {
      boolean installed = Files.isDirectory(shared);
      cap = installed ? shared.resolve("build/veilcard.cap") : home.resolve("veilcard.cap");
      if (!Files.exists(cap)) {
        throw Failure.usage(
            "There is no CAP file yet, as making one takes Oracle's Java Card kit.\nSet JC_HOME and run "
                + (installed ? shared.resolve("scripts/cap.sh") : "'make cap'")
                + ", or name a CAP file with --cap.");
      }
    }
    if (!isOurs(BinaryFile.read(cap))) {
      throw Failure.usage(cap + " is damaged or is not Veilcard's CAP file. Build it again.");
    }
    return cap.toAbsolutePath();
  }

  /** Reads to the end, so that the checksum of every component is met. */
  private static boolean isOurs(byte[] cap) {
    String expected = "%02X".formatted(PACKAGE_AID.length() / 2) + PACKAGE_AID;
    boolean ours = false;
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(cap))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().endsWith("/Header.cap")) {
          ours =
              Text.hex(zip.readNBytes(AID_LENGTH + expected.length()))
                  .startsWith(expected, 2 * AID_LENGTH);
        }
      }
      return ours;
    } catch (IOException damaged) {
      return false;
    }
  }
}
