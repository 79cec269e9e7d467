package org.veilcard.ticketing.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;

/** What the desk's pages share: whom a request is about, and starting work with their card. */
record DeskRequests(Office office, DeskJobs jobs) {
  static final String RIDER = "/desk/riders/{rider}";

  Rider rider(Context context) {
    return office.riders().get(context.pathParam("rider"));
  }

  static String pathOf(String rider) {
    return "/desk/riders/" + URLEncoder.encode(rider, UTF_8);
  }

  /** The desk, with the sender of the request answering for it. */
  Desk desk(Context context) {
    return jobs.desk().workedBy(StaffRoutes.staff(context));
  }

  /** Starts a job, or joins the one that the same form has just started, and shows it. */
  void start(Context context, String rider, String title, DeskJobs.Work work) {
    String form = Secrets.digest(context.path() + new TreeMap<>(context.formParamMap()));
    context.redirect("/desk/jobs/" + jobs.start(form, rider, title, work), HttpStatus.SEE_OTHER);
  }

  void backToRider(Context context) {
    context.redirect(pathOf(rider(context).id()), HttpStatus.SEE_OTHER);
  }

  /** A whole number from a form or an address. */
  static int number(@Nullable String text, String what) {
    if (text == null || !text.strip().matches("\\d{1,6}")) {
      throw new PilotException(
          "The " + what + " is missing, or is not a whole number. Load the page again.");
    }
    return Integer.parseInt(text.strip());
  }

  /** The choices for a rider's category. Their own is among them, even if no product has it now. */
  List<Map<String, Object>> categories(String chosen) {
    return Stream.concat(office.tariff().categories().stream(), Stream.of(chosen))
        .filter(name -> !name.isEmpty())
        .distinct()
        .map(name -> Map.<String, Object>of("category", name, "chosen", name.equals(chosen)))
        .toList();
  }

  /** A rider with the details in a form. A field that is missing changes nothing. */
  Rider details(Context context, Rider known) {
    String category = Objects.requireNonNullElse(context.formParam("category"), known.category());
    return new Rider(
        known.id(),
        Objects.requireNonNullElse(context.formParam("name"), known.name()).strip(),
        category.equals(known.category()) ? category : office.tariff().category(category),
        context.formParam("until") == null
            ? known.categoryUntil()
            : Pages.date(context.formParam("until"), Rider.FOR_GOOD));
  }
}
