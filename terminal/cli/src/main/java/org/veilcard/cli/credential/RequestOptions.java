package org.veilcard.cli.credential;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.veilcard.cli.common.Failure;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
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
  boolean leavesDisclosureOpen() {
    return folders.size() == 1 && clauses.isBare();
  }

  /** The request for the one credential, with the disclosure that a proof's context stands for. */
  Optional<Request> disclosingAs(PublicIssuer issuer, Proof proof) {
    List<String> names = issuer.type().ownAttributes().stream().map(Attribute::name).toList();
    return IntStream.range(0, 1 << names.size())
        .mapToObj(mask -> clauses.request(List.of(issuer), subset(names, mask)))
        .filter(request -> Arrays.equals(request.context(), proof.context()))
        .findFirst();
  }

  private static List<String> subset(List<String> names, int mask) {
    return IntStream.range(0, names.size())
        .filter(i -> (mask >> i & 1) != 0)
        .mapToObj(names::get)
        .toList();
  }
}
