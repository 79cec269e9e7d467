package org.veilcard.server.wallet;

import java.io.IOException;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.veilcard.credentials.IssuanceMessage;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.Json;

/** The WebSocket of an issuance in several steps, on which each message of ours gets one answer. */
final class DialogueSocket implements IssuerLink, AutoCloseable {
  private final WebClient web;
  private final URI url;
  private final WebSocket socket;
  private volatile CompletableFuture<String> answer = new CompletableFuture<>();

  DialogueSocket(WebClient web, WebSocket.Builder builder, URI url) throws IOException {
    this.web = web;
    this.url = url;
    socket =
        WebClient.await(
            url,
            builder.buildAsync(
                URI.create(url.toString().replaceFirst("^http", "ws")), new Receiver()));
  }

  /** Shows the access token, and returns what the issuer will sign. */
  IssuanceTerms begin(String accessToken) throws IOException {
    return IssuanceTerms.fromJson(exchange(accessToken));
  }

  @Override
  public IssuanceMessage answer(IssuanceMessage message) throws IOException {
    return IssuanceMessage.fromJson(exchange(message.toJson()));
  }

  @Override
  public void close() {
    socket.abort();
  }

  private String exchange(String message) throws IOException {
    answer = new CompletableFuture<>();
    WebClient.await(url, socket.sendText(message, true));
    if (socket.isInputClosed()) {
      answer.completeExceptionally(new IOException("it was closed"));
    }
    String text = WebClient.await(url, answer);
    web.count(message + text);
    if (Json.parse(text).has("error")) {
      throw WebClient.refusal(url, text, "no reason");
    }
    return text;
  }

  private final class Receiver implements WebSocket.Listener {
    private final StringBuilder parts = new StringBuilder();

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      if (parts.append(part).length() > WebClient.MAX_BYTES) {
        answer.completeExceptionally(new IOException("a message does not end"));
        return null;
      }
      if (last) {
        answer.complete(parts.toString());
        parts.setLength(0);
      }
      from.request(1);
      return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
      answer.completeExceptionally(new IOException("it was closed"));
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
      answer.completeExceptionally(error);
    }
  }
}
