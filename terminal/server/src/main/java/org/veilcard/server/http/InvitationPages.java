package org.veilcard.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.server.Catalogue;
import org.veilcard.server.CredentialService;
import org.veilcard.server.Invitation;
import org.veilcard.server.InvitationStatus;

/** The pages for people: forms that make an offer or a request, and each one's link and result. */
final class InvitationPages {
  /** Sets an attribute's field apart from the form's own. */
  private static final String VALUE = "value:";

  private final CredentialService service;
  private final Gatekeeper gatekeeper;
  private final Template home = template("home");
  private final Template invitation = template("invitation");
  private final Template notice = template("notice");

  InvitationPages(CredentialService service, Gatekeeper gatekeeper) {
    this.service = service;
    this.gatekeeper = gatekeeper;
  }

  void register(RoutesConfig routes) {
    routes.get("/", this::home);
    routes.post("/offers", this::offer);
    routes.post("/requests", this::request);
    routes.get(
        "/offers/{id}",
        context ->
            show(
                context,
                "Offer",
                "accept",
                ApplicationRoutes.found(context, service.offers()::find)));
    routes.get(
        "/requests/{id}",
        context ->
            show(
                context,
                "Request",
                "present",
                ApplicationRoutes.found(context, service.requests()::find)));
  }

  void problem(Context context, String message) {
    context.html(
        notice.execute(
            Map.of(
                "title",
                "That did not work",
                "text",
                message,
                "target",
                "/",
                "label",
                "Start again")));
  }

  private void home(Context context) {
    Catalogue catalogue = service.catalogue();
    context.html(
        home.execute(
            Map.of(
                "title",
                "Veilcard",
                "offers",
                catalogue.issuers().stream().map(issuer -> view(issuer.publicHalf())).toList(),
                "requests",
                catalogue.trusted().stream().map(InvitationPages::view).toList())));
  }

  private static Map<String, Object> view(PublicIssuer issuer) {
    return Map.of(
        "type",
        issuer.type().name(),
        "scheme",
        issuer.scheme().toString(),
        "attributes",
        issuer.type().ownAttributes().stream()
            .map(each -> Map.of("name", each.name(), "kind", each.kind().toString()))
            .toList());
  }

  /**
   * The transaction code is shown once, to whoever has the key, and never on the offer's own page.
   */
  private void offer(Context context) {
    ObjectNode order = Json.object().put("issuer", authorisedType(context));
    ObjectNode values = order.putObject("values");
    context
        .formParamMap()
        .forEach(
            (field, typed) -> {
              if (field.startsWith(VALUE)) {
                values.put(field.substring(VALUE.length()), typed.get(0));
              }
            });
    Invitation made = service.offers().create(order);
    context.html(
        notice.execute(
            Map.of(
                "title",
                "The offer is ready",
                "text",
                "Its transaction code is "
                    + made.transactionCode().orElseThrow()
                    + ". Give that to the holder, apart from the link.",
                "target",
                "/offers/" + made.id(),
                "label",
                "Show the link and QR code")));
  }

  private void request(Context context) {
    ObjectNode policy = Json.object();
    ArrayNode disclose =
        policy
            .putArray("credentials")
            .addObject()
            .put("issuer", authorisedType(context))
            .putArray("disclose");
    context.formParams("disclose").forEach(disclose::add);
    context.redirect("/requests/" + service.requests().create(policy).id(), HttpStatus.SEE_OTHER);
  }

  /** Each form carries the key, so there is no session that another site could ride on. */
  private String authorisedType(Context context) {
    gatekeeper.requireKey(Objects.requireNonNullElse(context.formParam("key"), ""));
    return Objects.requireNonNullElse(context.formParam("issuer"), "");
  }

  private void show(Context context, String title, String command, Invitation shown) {
    JsonNode result = shown.result();
    List<String> lines = new ArrayList<>();
    result
        .path("attributes")
        .properties()
        .forEach(each -> lines.add(each.getKey() + ": " + each.getValue().asText()));
    lines.addAll(Json.texts(result, "proved"));
    Stream.of("pseudonym", "error")
        .filter(result::has)
        .forEach(field -> lines.add(field + ": " + result.get(field).asText()));
    boolean waiting = shown.status() == InvitationStatus.WAITING;
    context.html(
        invitation.execute(
            Map.of(
                "title",
                title,
                "command",
                command,
                "link",
                shown.link(),
                "waiting",
                waiting,
                "lines",
                lines,
                "status",
                words(shown.status()),
                "refresh",
                shown.status().isPending(),
                "qr",
                waiting
                    ? QrCode.of(shown.link()).stream()
                        .map(code -> Map.of("size", code.size(), "path", code.path()))
                        .toList()
                    : List.of())));
  }

  private static String words(InvitationStatus status) {
    return switch (status) {
      case WAITING -> "Open this link with your wallet, or scan it.";
      case EXPIRED -> "Nobody answered in time.";
      case REDEEMED -> "A wallet has taken the offer, and is fetching the credential.";
      case ISSUED -> "The credential was sent to the wallet.";
      case STORED -> "The wallet has stored the credential.";
      case FAILED -> "The wallet did not get all of it. Ask for the offer to be renewed.";
      case LOCKED -> "The transaction code was wrong too often.";
      case WITHDRAWN -> "A new offer has taken the place of this one.";
      case VERIFIED -> "The proof is valid.";
      case REFUSED -> "The proof was refused.";
      case DECLINED -> "The holder declined.";
    };
  }

  private static Template template(String name) {
    Mustache.TemplateLoader loader =
        file ->
            new InputStreamReader(
                Objects.requireNonNull(InvitationPages.class.getResourceAsStream(file + ".html")),
                UTF_8);
    return Mustache.compiler().defaultValue("").withLoader(loader).compile("{{>" + name + "}}");
  }
}
