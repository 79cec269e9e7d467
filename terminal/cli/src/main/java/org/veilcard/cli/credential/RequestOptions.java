package org.veilcard.cli.credential;

import java.nio.file.Path;
import java.util.List;
import org.veilcard.cli.common.Failure;
import org.veilcard.credentials.Request;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what a showing proves. */
final class RequestOptions {
  @Option(
      names = "--issuer",
      paramLabel = "DIR",
      description = "The issuer folder, or its public half. Repeat it for several credentials.")
  private List<Path> folders = List.of();

  @Mixin private ClauseOptions clauses;

  ClauseOptions clauses() {
    return clauses;
  }

  Request request() {
    return clauses
        .request(folders, "--issuer")
        .orElseThrow(
            () ->
                Failure.usage(
                    "Say what is to be proved: --issuer DIR, --pseudonym SCOPE or --policy FILE."));
  }

  /** Whether the options name one credential and nothing more, not even what it discloses. */
  boolean namesOnlyAnIssuer() {
    return folders.size() == 1 && clauses.isBare();
  }
}
