package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Gates;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Keepsake;
import org.veilcard.ticketing.sync.Upload;

/** The calls of a gate's sync. */
final class GateRoutes {
  private final Office office;

  GateRoutes(Office office) {
    this.office = office;
  }

  static boolean serves(Context context) {
    return List.of(Briefing.PATH, Upload.PATH, Keepsake.PATH).contains(context.path());
  }

  void register(RoutesConfig routes) {
    routes.get(Keepsake.PATH, this::keepsakeDigest);
    routes.post(Keepsake.PATH, this::exchangeKeepsake);
    routes.get(Briefing.PATH, this::brief);
    routes.post(Upload.PATH, this::merge);
  }

  /** A suspended gate may call this and the next: what it remembers is sealed, and is needed. */
  private void keepsakeDigest(Context context) {
    knownGate(context);
    context.result(Secrets.digest(PilotFiles.encode(office.recovery().keepsake())));
  }

  private void exchangeKeepsake(Context context) throws IOException {
    knownGate(context);
    byte[] body = context.bodyInputStream().readNBytes(Keepsake.MAX_BYTES);
    office.recovery().recall(PilotFiles.decode("The keepsake", body, Keepsake.class));
    context.contentType("application/json").result(PilotFiles.encode(office.recovery().keepsake()));
  }

  private void brief(Context context) {
    byte[] briefing = PilotFiles.encode(office.briefing(gate(context).station()));
    String version = '"' + Secrets.digest(briefing) + '"';
    if (version.equals(context.header("If-None-Match"))) {
      context.status(HttpStatus.NOT_MODIFIED);
    } else {
      context.contentType("application/json").result(briefing);
    }
  }

  private void merge(Context context) {
    Gates.Known gate = gate(context);
    byte[] body = context.bodyAsBytes();
    office.gates().merge(gate, PilotFiles.decode("The upload", body, Upload.class));
    context.result(Secrets.digest(body));
  }

  private Gates.Known gate(Context context) {
    Gates.Known gate = knownGate(context);
    if (gate.suspended()) {
      throw new ForbiddenResponse("This gate has not been confirmed since a restore.");
    }
    return gate;
  }

  private Gates.Known knownGate(Context context) {
    String header = Objects.requireNonNullElse(context.header("Authorization"), "");
    return office
        .gates()
        .authenticate(header.replaceFirst("^Bearer ", ""))
        .orElseThrow(() -> new UnauthorizedResponse("Unknown or revoked key."));
  }
}
