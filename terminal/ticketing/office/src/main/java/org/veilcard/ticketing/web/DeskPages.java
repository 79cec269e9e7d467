package org.veilcard.ticketing.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Receipt;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.office.Sale;

/** The desk's first page, where riders are found, enrolled and reported lost, and its jobs. */
final class DeskPages {
  private static final int RIDERS_ON_A_PAGE = 15;

  private final Office office;
  private final DeskRequests requests;
  private final Pages pages;

  DeskPages(Office office, DeskJobs jobs, Pages pages) {
    this.office = office;
    this.pages = pages;
    requests = new DeskRequests(office, jobs);
  }

  void register(RoutesConfig routes) {
    StaffRoutes clerks = new StaffRoutes(routes, Role.CLERK);
    clerks.get("/desk", this::home);
    clerks.post("/desk/enrol", this::enrol);
    clerks.post("/desk/loss", this::reportLoss);
    clerks.post("/desk/date", this::confirmDate);
    clerks.get("/desk/jobs/{job}", this::job);
    new RiderPages(office, requests, pages).register(routes);
    new SalePages(office, requests, pages).register(routes);
    new CorrectionPages(office, requests, pages).register(routes);
  }

  private void home(Context context) {
    String search = Objects.requireNonNullElse(context.queryParam("q"), "").strip();
    List<Rider> found = office.riders().search(search);
    int last = Math.max(1, (found.size() + RIDERS_ON_A_PAGE - 1) / RIDERS_ON_A_PAGE);
    int wanted =
        DeskRequests.number(Objects.requireNonNullElse(context.queryParam("page"), "1"), "page");
    int page = Math.max(1, Math.min(last, wanted));
    int from = (page - 1) * RIDERS_ON_A_PAGE;
    int to = Math.min(found.size(), from + RIDERS_ON_A_PAGE);
    String link = "/desk?q=" + URLEncoder.encode(search, UTF_8) + "&page=";
    Map<String, Object> model = new HashMap<>();
    model.put("search", search);
    model.put("riders", found.subList(from, to));
    model.put("range", last > 1 ? "%d to %d of %d".formatted(from + 1, to, found.size()) : "");
    model.put("previous", page > 1 ? link + (page - 1) : "");
    model.put("next", page < last ? link + (page + 1) : "");
    model.put("categories", requests.categories(""));
    model.put("doubt", office.otherClocks().doubt().orElse(""));
    model.put("today", office.today());
    pages.show(context, "desk", "Desk", model);
  }

  /** The job enters the rider, so neither a busy reader nor a missing card leaves half of one. */
  private void enrol(Context context) {
    Rider rider = requests.details(context, Rider.of(Pages.field(context, "rider")));
    Desk desk = requests.desk(context);
    requests.start(
        context,
        rider.id(),
        "Enrolment",
        progress -> {
          // The same form may carry on with an enrolment that was interrupted.
          if (office.riders().find(rider.id()).filter(known -> !known.equals(rider)).isPresent()) {
            throw new PilotException(
                "There is already a rider \"" + rider.id() + "\". Find them in the list.");
          }
          return DeskJobs.Ending.of(desk.enrol(rider, progress));
        });
  }

  private void reportLoss(Context context) {
    Rider rider = requests.desk(context).reportLoss(Pages.field(context, "code"));
    Receipt receipt =
        Receipt.of(
            "The card is blocked at each gate from its next sync. A new card gets its pass.");
    show(
        context,
        new DeskJobs.Job("", "", rider.id(), "Lost card", "", DeskJobs.Ending.of(receipt), ""));
  }

  private void confirmDate(Context context) {
    LocalDate day = Pages.date(context.formParam("day"), LocalDate.EPOCH);
    office.otherClocks().confirm(day);
    office.trail().record(StaffRoutes.staff(context), "Date confirmed", day.toString());
    context.redirect("/desk", HttpStatus.SEE_OTHER);
  }

  private void job(Context context) {
    DeskJobs.Job job =
        requests
            .jobs()
            .job(context.pathParam("job"))
            .orElseThrow(
                () ->
                    new PilotException(
                        "The desk has moved on. The rider's page shows what was sold."));
    DeskJobs.Ending ending = job.ending();
    if (ending != null && !ending.nextPage().isEmpty()) {
      context.redirect(ending.nextPage(), HttpStatus.SEE_OTHER);
    } else {
      show(context, job);
    }
  }

  private void show(Context context, DeskJobs.Job job) {
    Optional<Rider> rider = office.riders().find(job.rider());
    boolean unfinished = !office.sales().of(job.rider()).stream().allMatch(Sale::delivered);
    Optional<Receipt> receipt = Optional.ofNullable(job.ending()).map(DeskJobs.Ending::receipt);
    pages.show(
        context,
        "job",
        job.title(),
        Map.of(
            "job", job,
            "refresh", job.running(),
            "unfinished", unfinished,
            "known", rider.isPresent(),
            "addressee", rider.map(Rider::name).orElse(""),
            "hasHoldings", receipt.filter(r -> !r.holds().isEmpty()).isPresent(),
            "hasLetter", receipt.filter(r -> !r.letter().isEmpty()).isPresent()));
  }
}
