package org.veilcard.cli.credential;

import java.nio.file.Path;
import java.util.List;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import picocli.CommandLine.Option;

/** The options that say what a showing proves. */
final class RequestOptions {
  @Option(
      names = "--issuer",
      required = true,
      paramLabel = "DIR",
      description = "The issuer folder, or its public half.")
  private Path folder;

  @Option(
      names = "--disclose",
      split = ",",
      paramLabel = "NAME",
      description = "The attributes to disclose. Default: none.")
  private List<String> disclosed = List.of();

  Request request() {
    return Request.of(
        PublicIssuer.open(folder), disclosed.stream().filter(name -> !name.isBlank()).toList());
  }
}
