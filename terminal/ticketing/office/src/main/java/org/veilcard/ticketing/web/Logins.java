package org.veilcard.ticketing.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.net.URLEncoder;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.office.Staff;

/** Lets only staff in, and only with forms that came from these pages. */
final class Logins {
  private static final String PATH = "/login";
  private static final String COOKIE = "veilcard_session";
  private static final String ATTRIBUTE = "login";

  private static final String LOGOUT = "/logout";

  /** Why the form is shown, by the name that its address gives. */
  private static final Map<String, String> REASONS =
      Map.of(
          "needed", "Log in to see that page.",
          "ended",
              "Your login has ended: it expired, or was ended in another tab or by a change of your account.",
          "unsent",
              "You were no longer logged in, so nothing was done. Log in, and send the form again.",
          "out", "You are logged out.");

  private final Staff staff;
  private final Pages pages;
  private final LoginTries strangers;

  Logins(Staff staff, Pages pages, InstantSource clock) {
    this.staff = staff;
    this.pages = pages;
    strangers = new LoginTries(clock);
  }

  static Optional<Staff.Login> current(Context context) {
    return Optional.ofNullable(context.attribute(ATTRIBUTE));
  }

  void register(RoutesConfig routes) {
    routes.before(this::guard);
    routes.get(PATH, this::offerForm);
    routes.post(PATH, this::logIn);
    routes.post(LOGOUT, this::logOut);
  }

  /** Closed by default: a new page needs a login without saying so. */
  private void guard(Context context) {
    if (GateRoutes.serves(context)
        || MonitoringRoutes.serves(context)
        || context.path().equals(Pages.STYLE)) {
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
      context.redirect(formFor(context, changes), HttpStatus.SEE_OTHER);
      context.skipRemainingHandlers();
      return;
    }
    context.attribute(ATTRIBUTE, login.get());
    if (changes
        && !isLogoutFromOwnPage(context)
        && !Secrets.same(login.get().csrf(), Pages.field(context, "csrf"))) {
      throw new ForbiddenResponse("This form is out of date. Load the page again.");
    }
  }

  /**
   * Another tab may have logged in anew, which outdates this page's token. Its button must work.
   */
  private static boolean isLogoutFromOwnPage(Context context) {
    String origin = Objects.requireNonNullElse(context.header("Origin"), "");
    return context.path().equals(LOGOUT)
        && ("same-origin".equals(context.header("Sec-Fetch-Site"))
            || origin.replaceFirst("^https?://", "").equals(context.host()));
  }

  /** The address of the form, with why it is needed and where to go on. */
  private static String formFor(Context context, boolean changes) {
    if (context.path().equals(LOGOUT)) {
      return PATH + "?why=out";
    }
    String next = ReturnPath.of(context);
    String why = changes ? "unsent" : "ended";
    if (!changes && token(context).isEmpty()) {
      if (next.equals(ReturnPath.HOME)) {
        return PATH;
      }
      why = "needed";
    }
    return PATH + "?why=" + why + "&next=" + URLEncoder.encode(next, UTF_8);
  }

  private void offerForm(Context context) {
    String why = Objects.requireNonNullElse(context.queryParam("why"), "");
    form(context, REASONS.getOrDefault(why, ""), "", "", context.queryParam("next"));
  }

  private void refuse(Context context, HttpStatus status, String failure) {
    form(
        context.status(status),
        "",
        failure,
        Pages.field(context, "name"),
        context.formParam("next"));
  }

  private void form(
      Context context, String reason, String failure, String name, @Nullable String next) {
    pages.show(
        context,
        "login",
        "Log in",
        Map.of(
            "reason",
            reason,
            "failure",
            failure,
            "name",
            name,
            "next",
            ReturnPath.checked(next),
            "nobody",
            staff.names().isEmpty()));
  }

  private void logIn(Context context) {
    String name = Pages.field(context, "name");
    if (staff.names().contains(name) ? staff.mustWait(name) : strangers.mustWait(name)) {
      refuse(
          context,
          HttpStatus.TOO_MANY_REQUESTS,
          "Too many wrong tries, so this password was not checked. Wait a minute, and try again.");
      return;
    }
    Optional<String> token;
    try {
      token = staff.logIn(name, Objects.requireNonNullElse(context.formParam("password"), ""));
    } catch (PilotException e) {
      refuse(context, HttpStatus.FORBIDDEN, String.valueOf(e.getMessage()));
      return;
    }
    if (token.isEmpty()) {
      refuse(context, HttpStatus.UNAUTHORIZED, "Wrong name or password.");
      return;
    }
    Cookie cookie = new Cookie(COOKIE, token.get());
    cookie.setHttpOnly(true);
    cookie.setSameSite(SameSite.STRICT);
    cookie.setSecure(
        context.req().isSecure() || "https".equals(context.header("X-Forwarded-Proto")));
    context
        .cookie(cookie)
        .redirect(ReturnPath.checked(context.formParam("next")), HttpStatus.SEE_OTHER);
  }

  private void logOut(Context context) {
    staff.logOut(token(context));
    context.removeCookie(COOKIE).redirect(PATH + "?why=out", HttpStatus.SEE_OTHER);
  }

  private static String token(Context context) {
    return Objects.requireNonNullElse(context.cookie(COOKIE), "");
  }
}
