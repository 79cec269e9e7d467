package org.veilcard.ticketing.web;

import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.database.DatabaseMove;
import org.veilcard.ticketing.office.Office;

/** Serves the back office to staff and to gates, and the desk if this machine has a reader. */
public final class OfficeServer implements AutoCloseable {
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cache-Control", "no-store");

  private final Listener listener;
  private final Javalin server;

  /** Serves without a desk. */
  public OfficeServer(Office office, Listener listener) {
    this(office, listener, Optional.empty());
  }

  public OfficeServer(Office office, Listener listener, Optional<DeskJobs> counter) {
    this(office, listener, counter, Optional.empty());
  }

  /**
   * @param metricsKey what Prometheus must send; without one there are no metrics
   */
  public OfficeServer(
      Office office, Listener listener, Optional<DeskJobs> counter, Optional<String> metricsKey) {
    this.listener = listener;
    Pages pages = new Pages(office, counter.isPresent());
    server =
        listener.start(
            config -> {
              RoutesConfig routes = config.routes;
              routes.before(context -> HEADERS.forEach(context::header));
              new Logins(office.staff(), pages, office.clock()).register(routes);
              new MonitoringRoutes(office, metricsKey).register(routes);
              new OverviewPages(office, pages).register(routes);
              new GateRoutes(office).register(routes);
              new ReportPages(office, pages).register(routes);
              new ShiftPages(office, pages).register(routes);
              new StaffPages(office, pages).register(routes);
              counter.ifPresent(desk -> new DeskPages(office, desk, pages).register(routes));
              routes.get(Pages.STYLE, pages::style);
              explainFailures(routes, pages);
            });
  }

  private static void explainFailures(RoutesConfig routes, Pages pages) {
    routes.exception(
        IllegalArgumentException.class,
        (e, context) ->
            pages.problem(context, HttpStatus.BAD_REQUEST, String.valueOf(e.getMessage())));
    routes.exception(
        NotFoundResponse.class,
        (e, context) -> pages.problem(context, HttpStatus.NOT_FOUND, "There is no such page."));
    routes.exception(
        HttpResponseException.class,
        (e, context) ->
            pages.problem(
                context, HttpStatus.forStatus(e.getStatus()), String.valueOf(e.getMessage())));
    routes.exception(
        Exception.class,
        (e, context) -> {
          LoggerFactory.getLogger(OfficeServer.class).error("A request failed", e);
          pages.problem(
              context,
              HttpStatus.INTERNAL_SERVER_ERROR,
              String.valueOf(e.getMessage()).contains(DatabaseMove.MOVED)
                  ? DatabaseMove.MOVED
                  : "The back office failed. Its log has the cause.");
        });
  }

  /** The address to open. */
  public URI uri() {
    return listener.uri(server);
  }

  @Override
  public void close() {
    server.stop();
  }
}
