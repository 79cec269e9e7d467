package org.veilcard.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.veilcard.server.http.JsonReplies.body;
import static org.veilcard.server.http.JsonReplies.send;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import java.util.Optional;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Verifier;
import org.veilcard.server.CredentialService;
import org.veilcard.server.Deliveries;
import org.veilcard.server.Dialogue;
import org.veilcard.server.ProtocolError;

/** The endpoints that wallets use. */
final class WalletRoutes {
  private static final String DIALOGUE = "dialogue";

  private final CredentialService service;

  WalletRoutes(CredentialService service) {
    this.service = service;
  }

  void register(RoutesConfig routes) {
    Deliveries deliveries = service.deliveries();
    routes.get(
        "/.well-known/openid-credential-issuer",
        context -> send(context, service.issuerMetadata()));
    routes.get(
        "/.well-known/oauth-authorization-server",
        context -> send(context, service.authorizationMetadata()));
    routes.get("/.well-known/jwt-vc-issuer", context -> send(context, service.keyMetadata()));
    routes.get(
        "/issuer",
        context ->
            send(
                context,
                new String(
                    service
                        .catalogue()
                        .trusted(String.valueOf(context.queryParam("name")))
                        .toBytes(),
                    UTF_8)));
    routes.post("/token", this::token);
    routes.post("/nonce", context -> send(context, deliveries.nonce()));
    routes.post(
        "/credential",
        context ->
            send(context, deliveries.credentials(Gatekeeper.bearer(context), body(context))));
    routes.post(
        "/notification",
        context -> {
          deliveries.notified(Gatekeeper.bearer(context), body(context));
          context.status(HttpStatus.NO_CONTENT);
        });
    routes.ws("/dialogue", this::dialogue);
    routes.get(
        "/asked/{state}",
        context ->
            send(
                context,
                service
                    .requests()
                    .asked(context.pathParam("state"))
                    .orElseThrow(
                        () ->
                            new NotFoundResponse(
                                "The request was already answered, or has expired"))
                    .toJson()));
    routes.post("/response", this::response);
  }

  private void token(Context context) {
    if (!Deliveries.GRANT.equals(context.formParam("grant_type"))) {
      throw new ProtocolError(
          "unsupported_grant_type", "Only the pre-authorised code is supported");
    }
    send(
        context,
        service
            .deliveries()
            .redeem(
                field(context, "pre-authorized_code"),
                Optional.ofNullable(context.formParam("tx_code"))));
  }

  private void response(Context context) {
    if (context.formParam("error") != null) {
      service.requests().decline(field(context, "state"));
    } else {
      service.requests().respond(field(context, "state"), field(context, "vp_token"));
    }
    send(context, Json.object());
  }

  /**
   * A WebSocket keeps all steps on one instance, where the issuer's secrets for them stay, and
   * tells at once when the wallet has gone. The wallet's first message is its access token.
   */
  private void dialogue(WsConfig socket) {
    socket.onMessage(
        context -> {
          Dialogue dialogue = context.attribute(DIALOGUE);
          try {
            if (dialogue == null) {
              dialogue = service.deliveries().converse(context.message());
              context.attribute(DIALOGUE, dialogue);
              context.session.setIdleTimeout(Verifier.CHALLENGE_LIFE);
              context.send(dialogue.terms());
            } else {
              context.send(dialogue.answer(context.message()));
            }
          } catch (RefusedException | BadInputException e) {
            context.send(JsonReplies.error("invalid_request", e).toString());
            context.closeSession();
          }
        });
    socket.onClose(WalletRoutes::end);
    socket.onError(WalletRoutes::end);
  }

  private static void end(WsContext context) {
    Optional.ofNullable(context.<Dialogue>attribute(DIALOGUE)).ifPresent(Dialogue::close);
  }

  private static String field(Context context, String name) {
    return Optional.ofNullable(context.formParam(name))
        .orElseThrow(
            () -> new ProtocolError("invalid_request", "The parameter " + name + " is missing"));
  }
}
