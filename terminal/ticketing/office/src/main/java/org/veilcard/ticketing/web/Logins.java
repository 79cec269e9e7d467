package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Staff;

/** Lets only staff in, and only with forms that came from these pages. */
final class Logins {
  private static final String PATH = "/login";
  private static final String COOKIE = "veilcard_session";
  private static final String ATTRIBUTE = "login";

  private final Staff staff;
  private final Pages pages;

  Logins(Staff staff, Pages pages) {
    this.staff = staff;
    this.pages = pages;
  }

  static Optional<Staff.Login> current(Context context) {
    return Optional.ofNullable(context.attribute(ATTRIBUTE));
  }

  void register(RoutesConfig routes) {
    routes.before(this::guard);
    routes.get(PATH, context -> form(context, false));
    routes.post(PATH, this::logIn);
    routes.post("/logout", this::logOut);
  }

  /** Closed by default: a new page needs a login without saying so. */
  private void guard(Context context) {
    if (GateRoutes.serves(context) || context.path().equals(Pages.STYLE)) {
      return;
    }
    boolean changes = !List.of(HandlerType.GET, HandlerType.HEAD).contains(context.method());
    // The login form has no session to bind a token to, so the browser's word has to do.
    String site = Objects.requireNonNullElse(context.header("Sec-Fetch-Site"), "same-origin");
    if (changes && !site.equals("same-origin")) {
      throw new ForbiddenResponse("This form came from another site.");
    }
    if (context.path().equals(PATH)) {
      return;
    }
    Optional<Staff.Login> login = staff.login(token(context));
    if (login.isEmpty()) {
      context.redirect(PATH, HttpStatus.SEE_OTHER);
      context.skipRemainingHandlers();
      return;
    }
    context.attribute(ATTRIBUTE, login.get());
    if (changes && !Secrets.same(login.get().csrf(), Pages.field(context, "csrf"))) {
      throw new ForbiddenResponse("This form is out of date. Load the page again.");
    }
  }

  private void form(Context context, boolean failed) {
    pages.show(
        context, "login", "Log in", Map.of("failed", failed, "nobody", staff.names().isEmpty()));
  }

  private void logIn(Context context) {
    Optional<String> token =
        staff.logIn(
            Pages.field(context, "name"),
            Objects.requireNonNullElse(context.formParam("password"), ""));
    if (token.isEmpty()) {
      form(context.status(HttpStatus.UNAUTHORIZED), true);
      return;
    }
    Cookie cookie = new Cookie(COOKIE, token.get());
    cookie.setHttpOnly(true);
    cookie.setSameSite(SameSite.STRICT);
    cookie.setSecure(
        context.req().isSecure() || "https".equals(context.header("X-Forwarded-Proto")));
    context.cookie(cookie).redirect("/", HttpStatus.SEE_OTHER);
  }

  private void logOut(Context context) {
    staff.logOut(token(context));
    context.removeCookie(COOKIE).redirect(PATH, HttpStatus.SEE_OTHER);
  }

  private static String token(Context context) {
    return Objects.requireNonNullElse(context.cookie(COOKIE), "");
  }
}
