package org.veilcard.bench.flows;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilcard.bench.timing.Workload;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Scheme;
import org.veilcard.hosting.Listener;
import org.veilcard.server.Catalogue;
import org.veilcard.server.Invitation;
import org.veilcard.server.InvitationStatus;
import org.veilcard.server.ServerStore;
import org.veilcard.server.http.CredentialServer;
import org.veilcard.server.http.ServerSettings;

/** A server on loopback with SQLite in a scratch folder, which issues and asks for one type. */
final class Venue implements Closeable {
  /** As in the figures that ours stand beside. */
  private static final double DISCLOSED_SHARE = 0.8;

  private static final String TYPE = "bench";
  private static final int LIFETIME_SECONDS = 3600;

  private final Workload workload;
  private final Path folder;
  private final ServerStore store;
  private final CredentialServer server;

  Venue(Scheme scheme, int attributes) throws IOException {
    workload = Workload.of(scheme, attributes, List.of(), List.of());
    String kinds =
        workload.values().keySet().stream()
            .map(name -> name + ":text")
            .collect(Collectors.joining(","));
    Catalogue catalogue =
        new Catalogue().issue(Issuer.demo(scheme, CredentialType.parse(TYPE, kinds)));
    folder = Files.createTempDirectory("veilcard-bench");
    store = ServerStore.sqlite(folder.resolve("server.db"));
    // Every client has this machine's address, so the limit for one address would be all we timed.
    ServerSettings settings =
        new ServerSettings(
            Listener.loopback(0),
            Optional.empty(),
            UUID.randomUUID().toString(),
            Integer.MAX_VALUE);
    server = new CredentialServer(catalogue, store, settings);
  }

  Scheme scheme() {
    return workload.scheme();
  }

  int disclosed() {
    return (int) Math.round(DISCLOSED_SHARE * workload.attributes());
  }

  /** An offer of the credential, with that many tokens if its scheme has any. */
  Invitation offer(int tokens) {
    ObjectNode order =
        Json.object().put("issuer", TYPE).put("tx_code", false).put("tokens", tokens);
    workload.values().forEach(order.putObject("values")::put);
    return server.service().offers().create(order);
  }

  Invitation request() {
    ObjectNode policy = Json.object().put("expires_in", LIFETIME_SECONDS);
    ArrayNode names =
        policy.putArray("credentials").addObject().put("issuer", TYPE).putArray("disclose");
    workload.values().keySet().stream().limit(disclosed()).forEach(names::add);
    return server.service().requests().create(policy);
  }

  String url() {
    return server.url();
  }

  /** Throws unless the server has verified an answer to this request. */
  void requireVerified(Invitation request) throws IOException {
    InvitationStatus status = server.service().requests().find(request.id()).orElseThrow().status();
    if (status != InvitationStatus.VERIFIED) {
      throw new IOException("A request of the benchmark ended as " + status + ".");
    }
  }

  long databaseBytes() throws IOException {
    return files().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  @Override
  public void close() throws IOException {
    server.close();
    store.close();
    for (Path file : files()) {
      Files.delete(file);
    }
    Files.delete(folder);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
