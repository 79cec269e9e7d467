package org.veilcard.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.http.Context;
import io.javalin.http.TooManyRequestsResponse;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.veilcard.credentials.spi.Octets;

/** Knows applications by their key, and limits how much anybody else may ask. */
final class Gatekeeper {
  private static final Duration WINDOW = Duration.ofSeconds(10);
  private static final int MOST_ADDRESSES = 100_000;

  private final byte[] keyHash;
  private final long mostInWindow;
  private final Cache<String, AtomicInteger> counts =
      Caffeine.newBuilder().expireAfterWrite(WINDOW).maximumSize(MOST_ADDRESSES).build();

  Gatekeeper(ServerSettings settings) {
    keyHash = Octets.sha256(settings.apiKey().getBytes(UTF_8));
    mostInWindow = settings.requestsPerSecond() * WINDOW.toSeconds();
  }

  static String bearer(Context context) {
    return Objects.requireNonNullElse(context.header("Authorization"), "")
        .replaceFirst("(?i)^Bearer +", "");
  }

  /** Counts a request against the address that it came from, which no header can change. */
  void admit(Context context) {
    if (!isKey(bearer(context))
        && counts
                .get(context.req().getRemoteAddr(), address -> new AtomicInteger())
                .incrementAndGet()
            > mostInWindow) {
      context.header("Retry-After", Long.toString(WINDOW.toSeconds()));
      throw new TooManyRequestsResponse("Too many requests from this address. Try again shortly");
    }
  }

  void requireKey(String given) {
    if (!isKey(given)) {
      throw new UnauthorizedResponse("This needs the server's API key");
    }
  }

  private boolean isKey(String given) {
    return MessageDigest.isEqual(keyHash, Octets.sha256(given.strip().getBytes(UTF_8)));
  }
}
