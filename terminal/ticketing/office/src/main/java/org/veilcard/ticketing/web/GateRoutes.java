package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.UnauthorizedResponse;
import java.util.Objects;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Gates;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Upload;

/** The two calls of a gate's sync. */
final class GateRoutes {
  private final Office office;

  GateRoutes(Office office) {
    this.office = office;
  }

  static boolean serves(Context context) {
    return context.path().equals(Briefing.PATH) || context.path().equals(Upload.PATH);
  }

  void register(RoutesConfig routes) {
    routes.get(Briefing.PATH, this::brief);
    routes.post(Upload.PATH, this::merge);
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
    String header = Objects.requireNonNullElse(context.header("Authorization"), "");
    return office
        .gates()
        .authenticate(header.replaceFirst("^Bearer ", ""))
        .orElseThrow(() -> new UnauthorizedResponse("Unknown or revoked key."));
  }
}
