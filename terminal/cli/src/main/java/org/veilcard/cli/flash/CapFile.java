package org.veilcard.cli.flash;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;

/**
 * A CAP file that is known to hold one of our packages.
 *
 * @param loadBytes how much of it a card is sent
 */
record CapFile(Path path, int loadBytes) {
  /** Where the header component gives the length of the package's identifier. */
  private static final int AID_LENGTH = 12;

  /** A component's length has two bytes, after its tag. */
  private static final int LONGEST_COMPONENT = 3 + 0xFFFF;

  /** The file that scripts/cap.sh leaves for a build, in a checkout or an installation. */
  static Path built(String build) {
    Path home = Path.of(System.getProperty("veilcard.home", "build"));
    Path shared = home.resolve("share/veilcard");
    boolean installed = Files.exists(shared.resolve("scripts/cap.sh"));
    Path cap = (installed ? shared.resolve("build") : home).resolve("veilcard-" + build + ".cap");
    if (!Files.exists(cap)) {
      throw Failure.usage(
          "There is no CAP file for %s yet, as making one takes Oracle's Java Card kit.\nSet JC_HOME and run %s, or name a CAP file with --cap."
              .formatted(build, installed ? shared.resolve("scripts/cap.sh") : "'make cap'"));
    }
    return cap;
  }

  /** Refuses any other file before gp is given it. */
  static CapFile read(Path cap, AppletPackage expected) throws IOException {
    Map<String, byte[]> components = components(BinaryFile.read(cap));
    String header = Text.hex(components.getOrDefault("Header", new byte[0]));
    if (!header.startsWith(withLength(expected.aid), 2 * AID_LENGTH)) {
      throw Failure.usage(cap + " is damaged or is not Veilcard's CAP file. Build it again.");
    }
    byte[] applets = components.get("Applet");
    if (applets != null && !Text.hex(applets).contains(withLength(expected.applets.get(0)))) {
      throw Failure.usage(
          cap + " is from version 0.1.0, and lacks the empty applet. Build it again.");
    }
    components.remove("Descriptor");
    components.remove("Debug");
    int loadBytes = components.values().stream().mapToInt(bytes -> bytes.length).sum();
    return new CapFile(cap.toAbsolutePath(), loadBytes);
  }

  private static String withLength(String aid) {
    return "%02X".formatted(aid.length() / 2) + aid;
  }

  /** Reads to the end, so that the checksum of every entry is met. A damaged file has none. */
  private static Map<String, byte[]> components(byte[] cap) {
    Map<String, byte[]> components = new HashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(cap))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().matches(".*/javacard/\\w+\\.cap")) {
          String name = entry.getName().replaceAll(".*/|\\.cap$", "");
          components.put(name, zip.readNBytes(LONGEST_COMPONENT));
        }
      }
      return components;
    } catch (IOException damaged) {
      return Map.of();
    }
  }
}
