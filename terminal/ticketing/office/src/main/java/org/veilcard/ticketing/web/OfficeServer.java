package org.veilcard.ticketing.web;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.javalin.util.JavalinException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.slf4j.LoggerFactory;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.office.Office;

/** Serves the back office to staff and to gates, and the desk if this machine has a reader. */
public final class OfficeServer implements AutoCloseable {
  /** Where to listen. Port 0 takes a free one. */
  public record Address(String host, int port, Optional<SSLContext> tls) {
    public static Address loopback(int port) {
      return new Address("127.0.0.1", port, Optional.empty());
    }
  }

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
              "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "same-origin",
          "Cache-Control", "no-store");

  private final Address address;
  private final Javalin server;

  /** Serves without a desk. */
  public OfficeServer(Office office, Address address) {
    this(office, address, Optional.empty());
  }

  public OfficeServer(Office office, Address address, Optional<DeskJobs> counter) {
    this(office, address, counter, Optional.empty());
  }

  /**
   * @param metricsKey what Prometheus must send; without one there are no metrics
   */
  public OfficeServer(
      Office office, Address address, Optional<DeskJobs> counter, Optional<String> metricsKey) {
    this.address = address;
    Pages pages = new Pages(office, counter.isPresent());
    server =
        Javalin.create(
            config -> {
              listen(config, address);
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
    try {
      server.start();
    } catch (JavalinException e) {
      throw new PilotException(
          "Cannot listen on "
              + address.host()
              + ", port "
              + address.port()
              + ". The port may be in use, or the address not this machine's.",
          e);
    }
  }

  private static void listen(JavalinConfig config, Address address) {
    config.startup.startupWatcherEnabled = false;
    config.jetty.addConnector(
        (jetty, http) -> {
          ServerConnector connector;
          if (address.tls().isPresent()) {
            SslContextFactory.Server tls = new SslContextFactory.Server();
            tls.setSslContext(address.tls().get());
            // With one certificate there is no host to choose; clients check the name.
            http.addCustomizer(new SecureRequestCustomizer(false));
            connector = new ServerConnector(jetty, tls, new HttpConnectionFactory(http));
          } else {
            connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
          }
          connector.setHost(address.host());
          connector.setPort(address.port());
          return connector;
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
              "The back office failed. Its log has the cause.");
        });
  }

  /** The address to open. */
  public URI uri() {
    String host = address.host().contains(":") ? "[" + address.host() + "]" : address.host();
    return URI.create(
        (address.tls().isPresent() ? "https://" : "http://") + host + ":" + server.port() + "/");
  }

  @Override
  public void close() {
    server.stop();
  }
}
