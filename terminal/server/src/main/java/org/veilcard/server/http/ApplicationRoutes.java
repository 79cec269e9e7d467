package org.veilcard.server.http;

import static org.veilcard.server.http.JsonReplies.body;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.util.Optional;
import java.util.function.Function;
import org.veilcard.server.CredentialService;
import org.veilcard.server.Invitation;

/** The API behind the key, by which an application makes offers and requests and reads results. */
final class ApplicationRoutes {
  private ApplicationRoutes() {}

  static void register(RoutesConfig routes, CredentialService service, Gatekeeper gatekeeper) {
    routes.before("/api/*", context -> gatekeeper.requireKey(Gatekeeper.bearer(context)));
    routes.post("/api/offers", context -> created(context, service.offers().create(body(context))));
    routes.post(
        "/api/offers/{id}/renew",
        context -> created(context, found(context, service.offers()::renew)));
    routes.get(
        "/api/offers/{id}",
        context -> JsonReplies.send(context, found(context, service.offers()::find).toJson()));
    routes.post(
        "/api/requests", context -> created(context, service.requests().create(body(context))));
    routes.get(
        "/api/requests/{id}",
        context -> JsonReplies.send(context, found(context, service.requests()::find).toJson()));
  }

  static Invitation found(Context context, Function<String, Optional<Invitation>> byId) {
    return byId.apply(context.pathParam("id"))
        .orElseThrow(
            () ->
                new NotFoundResponse("There is no such offer or request, or it is no longer kept"));
  }

  private static void created(Context context, Invitation invitation) {
    JsonReplies.send(context.status(HttpStatus.CREATED), invitation.toJson());
  }
}
