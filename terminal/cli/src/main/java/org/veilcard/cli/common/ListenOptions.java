package org.veilcard.cli.common;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.hosting.Listener;
import org.veilcard.hosting.Tls;
import picocli.CommandLine.Option;

/** Where a server listens. */
public final class ListenOptions {
  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on (${DEFAULT-VALUE}).")
  private String host = "127.0.0.1";

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port; 0 takes a free one (${DEFAULT-VALUE}).")
  private int port;

  @Option(
      names = "--tls-cert",
      paramLabel = "PEM",
      description = "Serve TLS with this certificate chain.")
  private @Nullable Path certificate;

  @Option(names = "--tls-key", paramLabel = "PEM", description = "The certificate's private key.")
  private @Nullable Path key;

  public ListenOptions(int defaultPort) {
    port = defaultPort;
  }

  public Listener listener() {
    if (certificate != null && key != null) {
      return new Listener(host, port, Optional.of(Tls.serving(certificate, key)));
    }
    if (certificate != null || key != null) {
      throw Failure.usage("TLS needs both --tls-cert and --tls-key.");
    }
    return new Listener(host, port, Optional.empty());
  }
}
