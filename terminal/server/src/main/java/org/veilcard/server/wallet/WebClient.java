package org.veilcard.server.wallet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLContext;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.server.format.Forms;
import org.veilcard.server.format.Origins;

/**
 * A wallet's HTTP. It talks only to safe addresses, follows no redirect, and limits what it waits
 * for and takes in, since every address comes from a link that anybody may have made.
 */
final class WebClient {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  /** The largest request with its issuers' keys. */
  static final int MAX_BYTES = 32 * 1024 * 1024;

  private static final Duration CONNECTING = Duration.ofSeconds(10);
  private static final int TOO_MANY_REQUESTS = 429;

  private final HttpClient http;
  private final AtomicLong bytes = new AtomicLong();

  private record Reply(URI url, int status, String body) {
    /** A server that is busy or broken has refused nothing, so that counts as a lost connection. */
    String accepted() throws IOException {
      if (status == TOO_MANY_REQUESTS || status >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
        throw new IOException(Origins.of(url) + " cannot answer now (HTTP status " + status + ").");
      }
      if (status >= HttpURLConnection.HTTP_MULT_CHOICE) {
        throw refusal(url, body, "HTTP status " + status);
      }
      return body;
    }
  }

  WebClient(Optional<SSLContext> trust) {
    HttpClient.Builder builder =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECTING);
    http = trust.map(builder::sslContext).orElse(builder).build();
  }

  /** Reads an address, and refuses plain HTTP beyond this machine. */
  static URI safe(String text) {
    try {
      URI url = new URI(text);
      if (!Origins.isSafe(url)) {
        throw new RefusedException(
            "The wallet talks only over https, or to this machine, and not to "
                + Choices.quote(text));
      }
      return url;
    } catch (URISyntaxException e) {
      throw new BadInputException(Choices.quote(text) + " is not an address", e);
    }
  }

  /**
   * As {@link #safe}, for an address that a party names. One elsewhere may not point at this
   * machine.
   */
  static URI namedBy(URI party, String text) {
    URI url = safe(text);
    if (Origins.isLoopback(url) && !Origins.isLoopback(party)) {
      throw new RefusedException(Origins.of(party) + " tries to send the wallet to this machine");
    }
    return url;
  }

  String get(URI url) throws IOException {
    return send(HttpRequest.newBuilder(url), "");
  }

  Optional<String> getIfFound(URI url) throws IOException {
    Reply reply = exchange(HttpRequest.newBuilder(url).build(), "");
    return reply.status == HttpURLConnection.HTTP_NOT_FOUND
        ? Optional.empty()
        : Optional.of(reply.accepted());
  }

  String postForm(URI url, Map<String, String> fields) throws IOException {
    String form = Forms.encode(fields);
    return send(
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form)),
        form);
  }

  String postJson(URI url, String accessToken, JsonNode body) throws IOException {
    return send(
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .header("Authorization", "Bearer " + accessToken)
            .POST(HttpRequest.BodyPublishers.ofString(body.toString())),
        body.toString());
  }

  DialogueSocket dialogue(URI url) throws IOException {
    return new DialogueSocket(this, http.newWebSocketBuilder(), url);
  }

  /** Returns the bytes of all bodies and messages so far, both ways. */
  long bytes() {
    return bytes.get();
  }

  void count(String text) {
    bytes.addAndGet(text.getBytes(UTF_8).length);
  }

  /** Waits for the network, and says which party failed. */
  static <T> T await(URI url, CompletableFuture<T> pending) throws IOException {
    try {
      return pending.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new IOException(
          "The connection to %s failed: %s."
              .formatted(
                  Origins.of(url),
                  Objects.requireNonNullElse(cause.getMessage(), "nobody answers there")),
          e);
    } catch (TimeoutException e) {
      pending.cancel(true);
      throw new IOException(Origins.of(url) + " did not answer in time.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for " + Origins.of(url));
    }
  }

  static RefusedException refusal(URI url, String body, String otherwise) {
    String reason = otherwise;
    try {
      JsonNode error = Json.parse(body);
      reason = error.path("error_description").asText(error.path("error").asText(otherwise));
    } catch (BadInputException notJson) {
      // The status is then all that there is to tell.
    }
    return new RefusedException(
        Origins.of(url)
            + " refused: "
            + Choices.quoteWhole(reason.substring(0, Math.min(reason.length(), 300)))
            + ".");
  }

  private String send(HttpRequest.Builder builder, String sent) throws IOException {
    return exchange(builder.build(), sent).accepted();
  }

  private Reply exchange(HttpRequest request, String sent) throws IOException {
    URI url = request.uri();
    HttpResponse<InputStream> response =
        await(url, http.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream()));
    try (InputStream in = response.body()) {
      byte[] body = await(url, CompletableFuture.supplyAsync(() -> read(in)));
      if (body.length > MAX_BYTES) {
        throw new RefusedException(Origins.of(url) + " sent more than " + MAX_BYTES + " bytes");
      }
      String text = new String(body, UTF_8);
      count(sent + text);
      return new Reply(url, response.statusCode(), text);
    }
  }

  private static byte[] read(InputStream in) {
    try {
      return in.readNBytes(MAX_BYTES + 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
