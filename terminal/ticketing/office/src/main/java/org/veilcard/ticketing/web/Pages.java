package org.veilcard.ticketing.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Role;

/** Fills the page templates, which escape every value. The pages have no scripts. */
final class Pages {
  static final String STYLE = "/style.css";

  /** The menu leaves out the pages that would refuse its reader. */
  private static final Map<String, Role> LEAST_ROLES =
      Map.of(
          "/desk",
          Role.CLERK,
          "/shifts",
          Role.CLERK,
          "/audit",
          Role.SUPERVISOR,
          "/staff",
          Role.ADMINISTRATOR);

  record Link(String path, String title, boolean current) {}

  private final Map<String, Template> templates = new ConcurrentHashMap<>();
  private final Map<String, String> menu = new LinkedHashMap<>();
  private final Office office;

  Pages(Office office, boolean hasDesk) {
    this.office = office;
    menu.put("/", "Today");
    if (hasDesk) {
      menu.put("/desk", "Desk");
    }
    menu.put("/ridership", "Ridership");
    menu.put("/sales", "Sales");
    menu.put("/gates", "Gates");
    menu.put("/double-spends", "Double spends");
    menu.put(OverviewPages.TARIFF, "Tariff");
    menu.put("/shifts", "Shifts");
    menu.put("/audit", "Audit");
    menu.put("/staff", "Staff");
  }

  void show(Context context, String template, String title, Map<String, ?> values) {
    Map<String, Object> model = new HashMap<>(values);
    model.put("title", title);
    model.put("operator", office.pilot().settings().operator());
    model.put("demo", office.pilot().settings().demoKeys());
    Logins.current(context).ifPresent(login -> model.put("login", login));
    List<Link> links = new ArrayList<>();
    menu.forEach(
        (path, name) ->
            links.add(new Link(path, name, (context.path() + "/").startsWith(path + "/"))));
    if (Logins.current(context).isPresent()) {
      links.removeIf(
          link -> !StaffRoutes.has(context, LEAST_ROLES.getOrDefault(link.path(), Role.READ_ONLY)));
    }
    model.put("menu", links);
    model.put("tariffWaits", tariffWaits(context));
    model.put("body", template(template).execute(model));
    context
        .contentType("text/html; charset=utf-8")
        .result(template("layout").execute(model).getBytes(UTF_8));
  }

  /** What keeps an edit from being in force. An error page must not need the database for it. */
  private String tariffWaits(Context context) {
    if (Logins.current(context).isEmpty()
        || context.status().isError()
        || context.path().equals(OverviewPages.TARIFF)) {
      return "";
    }
    return office.tariffs().load().obstacles().stream().findFirst().orElse("");
  }

  void problem(Context context, HttpStatus status, String message) {
    context.status(status);
    if (GateRoutes.serves(context) || MonitoringRoutes.serves(context)) {
      context.result(message);
    } else {
      show(context, "problem", "That did not work", Map.of("message", message));
    }
  }

  void style(Context context) {
    context.contentType("text/css").result(resource("style.css"));
  }

  private Template template(String name) {
    return templates.computeIfAbsent(
        name,
        key ->
            Mustache.compiler()
                .emptyStringIsFalse(true)
                .withLoader(part -> new StringReader(resource(part + ".html")))
                .compile(resource(key + ".html")));
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Pages.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A field of the posted form; empty if it is missing. */
  static String field(Context context, String name) {
    return Objects.requireNonNullElse(context.formParam(name), "").strip();
  }

  /** A date from a form, or {@code fallback} for none. */
  static LocalDate date(@Nullable String text, LocalDate fallback) {
    if (text == null || text.isBlank()) {
      return fallback;
    }
    try {
      return LocalDate.parse(text.matches("\\d{4}-.*") ? text : "");
    } catch (DateTimeParseException e) {
      throw new PilotException("\"" + text + "\" is not a date such as 2027-03-31.", e);
    }
  }
}
