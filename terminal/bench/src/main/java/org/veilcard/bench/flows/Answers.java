package org.veilcard.bench.flows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.veilcard.card.Card;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Json;
import org.veilcard.server.Invitation;
import org.veilcard.server.format.Binding;
import org.veilcard.server.format.Candidate;
import org.veilcard.server.format.Forms;
import org.veilcard.server.format.Holdings;
import org.veilcard.server.format.WireFormat;
import org.veilcard.server.wallet.CardWallet;

/**
 * Has a simulated card answer fresh requests, and keeps the answers unsent. Simulating a card costs
 * more than verifying it, so it must not happen while the server is timed.
 */
final class Answers implements Holdings, Closeable {
  private static final int BATCH = 10;

  /** A request, and the POST that answers it. */
  record Answer(Invitation request, HttpRequest post) {}

  private final Venue venue;
  private final HttpClient http;
  private final CardWallet wallet = new CardWallet();
  private final MeteredHolder holder = new MeteredHolder();
  private Card card = holder.card();
  private List<StoredCredential> credentials = List.of();
  private long showingsLeft;

  Answers(Venue venue, HttpClient http) throws IOException {
    this.venue = venue;
    this.http = http;
  }

  List<Answer> make(int count) throws IOException {
    List<Answer> answers = new ArrayList<>();
    while (answers.size() < count) {
      if (showingsLeft == 0) {
        restock();
      }
      answers.add(answer(venue.request()));
      showingsLeft--;
    }
    return answers;
  }

  @Override
  public Card card() {
    return card;
  }

  @Override
  public List<StoredCredential> credentials() {
    return credentials;
  }

  @Override
  public String fetch(String url) throws IOException {
    return send(http, HttpRequest.newBuilder(URI.create(url)).build());
  }

  @Override
  public Candidate choose(List<Candidate> fitting) {
    throw new IllegalStateException("The benchmark's card has one credential");
  }

  @Override
  public URI verifier() {
    return URI.create(venue.url());
  }

  @Override
  public void close() throws IOException {
    holder.close();
  }

  /** Returns the body of a reply that must be a success. */
  static String send(HttpClient http, HttpRequest request) throws IOException {
    try {
      HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
      if (response.statusCode() != HttpURLConnection.HTTP_OK) {
        throw new IOException(
            "The benchmark's server answered " + response.statusCode() + ": " + response.body());
      }
      return response.body();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The benchmark was interrupted.");
    }
  }

  private void restock() throws IOException {
    boolean tokens = venue.scheme().has(Capability.TOKENS);
    int count = tokens ? BATCH : 1;
    wallet.accept(venue.offer(count).link(), holder, count);
    showingsLeft = tokens ? BATCH : Long.MAX_VALUE;
    card = holder.card();
    credentials = card.list().value();
  }

  private Answer answer(Invitation request) throws IOException {
    Map<String, String> fields = Forms.ofLink(request.link());
    UnaryOperator<String> field = name -> Objects.requireNonNull(fields.get(name), name);
    JsonNode query = Json.parse(field.apply("dcql_query")).at("/credentials/0");
    Candidate candidate =
        WireFormat.named(Json.text(query, "format")).orElseThrow().match(query, this).orElseThrow();
    ObjectNode vpToken = Json.object();
    vpToken
        .putArray(Json.text(query, "id"))
        .add(candidate.maker().make(new Binding(field.apply("client_id"), field.apply("nonce"))));
    String form =
        Forms.encode(Map.of("state", field.apply("state"), "vp_token", vpToken.toString()));
    return new Answer(
        request,
        HttpRequest.newBuilder(URI.create(field.apply("response_uri")))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form))
            .build());
  }
}
