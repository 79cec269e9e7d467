package org.veilcard.server.http;

import java.net.URI;
import java.util.Optional;
import org.veilcard.credentials.BadInputException;
import org.veilcard.hosting.Listener;
import org.veilcard.server.format.Origins;

/**
 * How a server is reached.
 *
 * @param publicUrl the address that wallets are given, if a proxy or a name stands in front
 * @param apiKey what applications must present
 * @param requestsPerSecond how many one address may send on average, unless it has the key
 */
public record ServerSettings(
    Listener listener, Optional<URI> publicUrl, String apiKey, int requestsPerSecond) {
  /** Enough for a busy site behind one proxy, as a presentation takes two requests. */
  public static final int DEFAULT_RATE = 100;

  private static final int SHORTEST_KEY = 16;

  /** Refuses settings under which wallets could not, or should not, connect. */
  public ServerSettings {
    if (apiKey.length() < SHORTEST_KEY) {
      throw new BadInputException("An API key has at least " + SHORTEST_KEY + " characters");
    }
    if (requestsPerSecond < 1) {
      throw new BadInputException("The rate is at least 1 request a second");
    }
    if (publicUrl.isEmpty() && !listener.isLoopback()) {
      throw new BadInputException(
          "Beyond loopback, give the https address that wallets will use, and a certificate unless a proxy adds TLS");
    }
    publicUrl.ifPresent(
        url -> {
          if (!Origins.isSafe(url) || !url.toString().matches("[^/]*//[^/?#@]+/?")) {
            throw new BadInputException(
                "The server's address must be like https://id.example, without a path, and not "
                    + url);
          }
        });
  }

  /** Plain HTTP on a port of this machine alone. Port 0 takes a free one. */
  public static ServerSettings loopback(int port, String apiKey) {
    return new ServerSettings(Listener.loopback(port), Optional.empty(), apiKey, DEFAULT_RATE);
  }

  @Override
  public String toString() {
    return "the settings of a server on " + listener.host();
  }
}
