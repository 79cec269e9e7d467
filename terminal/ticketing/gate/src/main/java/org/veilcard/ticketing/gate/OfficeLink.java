package org.veilcard.ticketing.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.veilcard.hosting.Tls;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Keepsake;
import org.veilcard.ticketing.sync.Upload;

/** A gate's connection to the back office. */
final class OfficeLink {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final GateFolder.Identity gate;
  private final HttpClient client;

  OfficeLink(GateFolder.Identity gate) {
    check(gate.office(), gate.certificate());
    this.gate = gate;
    HttpClient.Builder builder =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(PATIENCE);
    if (!gate.certificate().isEmpty()) {
      builder.sslContext(Tls.trusting(gate.certificate()));
    }
    client = builder.build();
  }

  /** Briefings carry keys, so they leave the machine only under TLS. */
  static void check(URI office, String certificate) {
    String host = Objects.requireNonNullElse(office.getHost(), "");
    boolean local = host.matches("localhost|127(\\.\\d+){3}|\\[::1]");
    if (host.isEmpty()
        || !("https".equals(office.getScheme()) || (local && "http".equals(office.getScheme())))) {
      throw new PilotException(
          "The back office's address must start with https://, or with http:// on this machine: "
              + office);
    }
    if (!certificate.isEmpty()) {
      Tls.trusting(certificate);
    }
  }

  /** The briefing, unless it is the same as {@code current}. */
  Optional<byte[]> briefing(byte[] current) throws IOException {
    HttpResponse<byte[]> response =
        send(request(Briefing.PATH).header("If-None-Match", '"' + Secrets.digest(current) + '"'));
    return response.statusCode() == HttpURLConnection.HTTP_NOT_MODIFIED
        ? Optional.empty()
        : Optional.of(response.body());
  }

  /** Returns only if the office has stored the records. */
  void upload(Upload upload) throws IOException {
    byte[] body = PilotFiles.encode(upload);
    byte[] receipt =
        send(request(Upload.PATH).POST(HttpRequest.BodyPublishers.ofByteArray(body))).body();
    // A proxy or a captive portal may say 200 to anything.
    if (!new String(receipt, UTF_8).equals(Secrets.digest(body))) {
      throw new IOException(gate.office() + " gave no receipt for the journal.");
    }
  }

  String keepsakeDigest() throws IOException {
    return new String(send(request(Keepsake.PATH)).body(), UTF_8);
  }

  /** Hands a keepsake back, and returns the present one. */
  byte[] exchangeKeepsake(byte[] kept) throws IOException {
    return send(request(Keepsake.PATH).POST(HttpRequest.BodyPublishers.ofByteArray(kept))).body();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(gate.office().resolve(path))
        .timeout(PATIENCE)
        .header("Authorization", "Bearer " + gate.key());
  }

  private HttpResponse<byte[]> send(HttpRequest.Builder request) throws IOException {
    HttpResponse<byte[]> response;
    try {
      response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The sync was stopped.");
    } catch (SSLException e) {
      throw new IOException(
          "No TLS with %s. If its certificate is your own, add the gate again with --trust. (%s)"
              .formatted(gate.office(), e.getMessage()),
          e);
    } catch (IOException e) {
      String cause = Objects.requireNonNullElse(e.getMessage(), "no connection");
      throw new IOException("Cannot reach " + gate.office() + ": " + cause + ".", e);
    }
    return switch (response.statusCode()) {
      case HttpURLConnection.HTTP_OK, HttpURLConnection.HTTP_NOT_MODIFIED -> response;
      case HttpURLConnection.HTTP_UNAUTHORIZED ->
          throw new IOException(
              "The back office has revoked this gate's key, or does not know it.");
      case HttpURLConnection.HTTP_FORBIDDEN ->
          throw new IOException(
              "The back office was restored from a backup. Confirm this gate there with: veilcard pilot restore");
      default ->
          throw new IOException(
              gate.office() + " answered with status " + response.statusCode() + ".");
    };
  }
}
