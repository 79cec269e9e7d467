package org.veilcard.cli.credential;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.FolderStore;
import org.veilcard.credentials.Verifier;
import picocli.CommandLine.Option;

/** The verifier's nonce, and its memory of the tokens that it has accepted. */
final class FreshnessOptions {
  @Option(
      names = "--nonce",
      paramLabel = "HEX",
      description = "The verifier's nonce: 16 random bytes, as 32 hexadecimal digits.")
  private @Nullable String nonce;

  @Option(
      names = "--store",
      paramLabel = "DIR",
      description =
          "Where accepted tokens are noted, so that each counts once. Default: in the issuer's folder.")
  private @Nullable Path store;

  Optional<byte[]> nonce() {
    if (nonce == null) {
      return Optional.empty();
    }
    String digits = Choices.strip(nonce);
    if (!digits.matches("\\p{XDigit}{32}")) {
      throw Failure.usage(
          "--nonce takes 32 hexadecimal digits, not "
              + Choices.quote(nonce)
              + ". Make them with 'openssl rand -hex 16'.");
    }
    return Optional.of(HexFormat.of().parseHex(digits));
  }

  Verifier verifier() {
    return store == null ? new Verifier() : new Verifier(new FolderStore(store));
  }
}
