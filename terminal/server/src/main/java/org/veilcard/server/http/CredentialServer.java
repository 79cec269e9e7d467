package org.veilcard.server.http;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;
import org.veilcard.credentials.RefusedException;
import org.veilcard.server.Catalogue;
import org.veilcard.server.CredentialService;
import org.veilcard.server.ProtocolError;
import org.veilcard.server.ServerStore;
import org.veilcard.server.format.Origins;

/** A {@link CredentialService} over HTTP. The caller still owns the store. */
public final class CredentialServer implements AutoCloseable {
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "no-referrer",
          "Cache-Control", "no-store");

  /** How long a WebSocket may stay silent before it has shown an access token. */
  private static final Duration STRANGER_IDLE = Duration.ofSeconds(10);

  private final ServerSettings settings;
  private final CredentialService service;
  private final Javalin server;
  private final ScheduledExecutorService sweeper;

  /** Starts to serve, or throws {@link BadInputException} if it cannot listen. */
  public CredentialServer(Catalogue catalogue, ServerStore store, ServerSettings settings) {
    this.settings = settings;
    service = new CredentialService(catalogue, store, this::url);
    server = settings.listener().start(this::configure);
    sweeper = Executors.newSingleThreadScheduledExecutor();
    sweepEachMinute(store);
  }

  /** Returns the service, to make offers and requests in this process. */
  public CredentialService service() {
    return service;
  }

  /** Returns the address that wallets are given, without a closing slash. */
  public String url() {
    return Origins.of(settings.publicUrl().orElseGet(this::ownAddress));
  }

  /** Returns the address that this instance listens on. */
  public URI ownAddress() {
    return settings.listener().uri(server);
  }

  @Override
  public void close() {
    sweeper.shutdownNow();
    server.stop();
  }

  private void configure(JavalinConfig config) {
    config.http.maxRequestSize = JsonReplies.MAX_BYTES;
    config.jetty.modifyWebSocketServletFactory(
        sockets -> {
          sockets.setMaxTextMessageSize(JsonReplies.MAX_BYTES);
          sockets.setIdleTimeout(STRANGER_IDLE);
        });
    Gatekeeper gatekeeper = new Gatekeeper(settings);
    InvitationPages pages = new InvitationPages(service, gatekeeper);
    RoutesConfig routes = config.routes;
    routes.before(context -> HEADERS.forEach(context::header));
    routes.before(gatekeeper::admit);
    routes.wsBeforeUpgrade(gatekeeper::admit);
    new WalletRoutes(service).register(routes);
    ApplicationRoutes.register(routes, service, gatekeeper);
    pages.register(routes);
    routes.exception(Exception.class, (e, context) -> explain(e, context, pages));
    routes.exception(HttpResponseException.class, (e, context) -> explain(e, context, pages));
  }

  private static void explain(Exception failure, Context context, InvitationPages pages) {
    String code = failure instanceof ProtocolError error ? error.code() : "invalid_request";
    Exception shown = failure;
    if (failure instanceof HttpResponseException response) {
      context.status(response.getStatus());
    } else if (code.equals(ProtocolError.INVALID_TOKEN)) {
      context
          .status(HttpStatus.UNAUTHORIZED)
          .header("WWW-Authenticate", "Bearer error=\"" + code + "\"");
    } else if (failure instanceof RefusedException || failure instanceof IllegalArgumentException) {
      context.status(HttpStatus.BAD_REQUEST);
    } else {
      LoggerFactory.getLogger(CredentialServer.class).error("A request failed", failure);
      context.status(HttpStatus.INTERNAL_SERVER_ERROR);
      code = "server_error";
      shown = new IllegalStateException("The server failed. Its log has the cause");
    }
    if (String.valueOf(context.header("Accept")).contains("text/html")) {
      pages.problem(context, String.valueOf(shown.getMessage()));
    } else {
      JsonReplies.send(context, JsonReplies.error(code, shown));
    }
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // It runs until the server closes, and logs its failures.
  private void sweepEachMinute(ServerStore store) {
    sweeper.scheduleWithFixedDelay(
        () -> {
          try {
            store.sweep();
          } catch (RuntimeException e) {
            LoggerFactory.getLogger(CredentialServer.class)
                .warn("Could not delete what has expired", e);
          }
        },
        0,
        1,
        TimeUnit.MINUTES);
  }
}
