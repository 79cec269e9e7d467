package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.UnauthorizedResponse;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Tariffs;

/** What a load balancer and Prometheus ask. Neither learns anything of a rider or a sale. */
final class MonitoringRoutes {
  private static final String HEALTH = "/health";
  private static final String METRICS = "/metrics";

  /** The pool waits far longer for a database that is down than a load balancer does. */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  /** The body of {@code GET /health}. */
  record Vitals(String status, String database, String tariff) {
    static final Vitals NO_DATABASE = new Vitals("failing", "unreachable", "unknown");
  }

  private final Office office;
  private final Optional<String> key;
  private @Nullable CompletableFuture<Vitals> probe;

  MonitoringRoutes(Office office, Optional<String> key) {
    this.office = office;
    this.key = key;
  }

  static boolean serves(Context context) {
    return context.path().equals(HEALTH) || context.path().equals(METRICS);
  }

  void register(RoutesConfig routes) {
    routes.get(HEALTH, this::health);
    routes.head(HEALTH, this::health);
    routes.get(METRICS, this::metrics);
  }

  private void health(Context context) {
    Vitals vitals =
        probe()
            .copy()
            .completeOnTimeout(Vitals.NO_DATABASE, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    context
        .status(vitals.status().equals("ok") ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
        .contentType("application/json")
        .result(PilotFiles.encode(vitals));
  }

  /** Callers share one, so that anyone may ask as often as they like and hold one connection. */
  private synchronized CompletableFuture<Vitals> probe() {
    if (probe == null || probe.isDone()) {
      probe =
          CompletableFuture.supplyAsync(this::vitals).exceptionally(failure -> Vitals.NO_DATABASE);
    }
    return probe;
  }

  private Vitals vitals() {
    if (office.hasMoved()) {
      return new Vitals("failing", "moved to PostgreSQL", "unknown");
    }
    Tariffs.Standing standing = office.tariffs().load();
    if (standing.inForce().isEmpty()) {
      return new Vitals("failing", "ok", "none in force");
    }
    return new Vitals("ok", "ok", standing.obstacles().isEmpty() ? "ok" : "edit not in force");
  }

  private void metrics(Context context) throws IOException {
    String expected = key.orElseThrow(() -> new NotFoundResponse());
    String given = Objects.requireNonNullElse(context.header("Authorization"), "");
    if (!Secrets.same("Bearer " + expected, given)) {
      context.header("WWW-Authenticate", "Bearer");
      throw new UnauthorizedResponse("Send the key as: Authorization: Bearer KEY");
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter writer = PrometheusTextFormatWriter.create();
    writer.write(text, new OfficeMetrics(office).snapshots());
    context.contentType(writer.getContentType()).result(text.toByteArray());
  }
}
