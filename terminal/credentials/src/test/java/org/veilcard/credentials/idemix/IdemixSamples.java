package org.veilcard.credentials.idemix;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Scheme;

/** What the tests of this module share. */
public final class IdemixSamples {
  public static final CredentialType TYPE =
      CredentialType.parse("pass", "zone:int,born:date:pin,student:bool,name:text:nogate");
  public static final Map<String, Object> VALUES =
      Map.of(
          "zone", 2L, "born", LocalDate.of(1990, 1, 31), "student", false, "name", "é".repeat(64));
  public static final Issuer ISSUER = Issuer.demo(Scheme.IDEMIX_1024, TYPE);

  private IdemixSamples() {}

  /** Returns a public test file, or skips the calling test. */
  static Path vector(String name) {
    Path file = Path.of(System.getProperty("veilcard.root"), "..", "shared", "vectors", name);
    assumeTrue(
        Files.exists(file) || "1".equals(System.getenv("VEILCARD_FULL")), file + " is absent");
    return file;
  }
}
