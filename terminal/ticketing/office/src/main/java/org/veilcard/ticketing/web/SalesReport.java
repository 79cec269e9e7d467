package org.veilcard.ticketing.web;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.fares.Money;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Payment;
import org.veilcard.ticketing.office.Reports.Days;
import org.veilcard.ticketing.office.Takings;

/** Takings by product, clerk, means of payment and day, and the corrections beside their sales. */
final class SalesReport implements DatedReport {
  private static final String UNKNOWN = "unknown";
  private static final String CORRECTIONS = "corrections";
  private static final String NOTHING = "Nothing was sold in these days.";

  /** A way to add up the takings. */
  private enum Grouping {
    PRODUCT(
        "Product",
        Takings::product,
        t -> t.name().equals(t.product()) ? t.name() : t.name() + " (" + t.product() + ")"),
    CLERK("Clerk", Takings::clerk, SalesReport::clerk),
    PAYMENT("Payment", Takings::payment, SalesReport::payment),
    DAY("Day", t -> t.day().toString(), t -> t.day().toString());

    private final String column;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Takings, String> key;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Takings, String> label;

    Grouping(String column, Function<Takings, String> key, Function<Takings, String> label) {
      this.column = column;
      this.key = key;
      this.label = label;
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Office office;

  SalesReport(Office office) {
    this.office = office;
  }

  @Override
  public ReportPage page(Days days) {
    List<Takings> takings = office.reports().takings(days);
    ReportPage page =
        new ReportPage(
            "A void, refund or exchange counts on the day when it was made. An unfinished sale is paid, and is delivered when its card next lies on a desk.");
    Takings.totals(takings).forEach(total -> page.figure(total.net(), "taken, net"));
    page.figure(takings.stream().mapToLong(Takings::sales).sum(), "sales")
        .figure(takings.stream().mapToLong(Takings::corrections).sum(), CORRECTIONS)
        .figure(takings.stream().mapToLong(Takings::unfinished).sum(), "unfinished");
    if (takings.isEmpty()) {
      return page.table("Takings", detailed(takings), NOTHING);
    }
    for (Grouping grouping : Grouping.values()) {
      page.table(
          "By " + grouping.word(),
          grouped(takings, grouping),
          NOTHING,
          address(days, grouping.word()));
    }
    return page.table(
        "Corrections",
        corrections(days),
        "No sale was corrected in these days.",
        address(days, CORRECTIONS));
  }

  private static String address(Days days, String table) {
    return "/sales.csv?from=" + days.from() + "&to=" + days.to() + "&by=" + table;
  }

  @Override
  public Sheet export(Days days, String table) {
    if (table.equals(CORRECTIONS)) {
      return corrections(days);
    }
    List<Takings> takings = office.reports().takings(days);
    if (table.isEmpty()) {
      return detailed(takings);
    }
    return Arrays.stream(Grouping.values())
        .filter(grouping -> grouping.word().equals(table))
        .findFirst()
        .map(grouping -> grouped(takings, grouping))
        .orElseThrow(
            () ->
                new PilotException(
                    "Takings are by product, clerk, payment or day, not by \"" + table + "\"."));
  }

  private static Sheet grouped(List<Takings> takings, Grouping grouping) {
    List<Takings> sums = Takings.summed(takings, grouping.key);
    if (grouping == Grouping.DAY) {
      sums = new ArrayList<>(sums);
      Collections.reverse(sums);
    }
    return Sheet.of(
            sums,
            sum -> cells(grouping.label.apply(sum), sum),
            grouping.column,
            "Sales",
            "Corrections",
            "Charged",
            "Given back",
            "Amount",
            "Currency")
        .withTotals(Takings.totals(takings).stream().map(total -> cells("Total", total)).toList());
  }

  private static List<Object> cells(String label, Takings t) {
    return List.of(
        label,
        t.sales(),
        t.corrections(),
        amount(t.charged(), t.currency()),
        amount(t.givenBack(), t.currency()),
        t.net().amount(),
        t.currency());
  }

  private static Sheet detailed(List<Takings> takings) {
    return Sheet.of(
        takings,
        t ->
            List.of(
                t.day(),
                t.product(),
                t.sales(),
                t.unfinished(),
                t.net().amount(),
                t.currency(),
                t.name(),
                clerk(t),
                payment(t),
                t.corrections(),
                amount(t.charged(), t.currency()),
                amount(t.givenBack(), t.currency())),
        "Day",
        "Product",
        "Sales",
        "Unfinished",
        "Amount",
        "Currency",
        "Name",
        "Clerk",
        "Payment",
        "Corrections",
        "Charged",
        "Given back");
  }

  private Sheet corrections(Days days) {
    return Sheet.of(
        office.reports().corrections(days),
        c ->
            List.of(
                c.day(),
                c.kind().toLowerCase(Locale.ROOT),
                c.clerk(),
                c.quantity() + " × " + c.name(),
                c.soldOn(),
                c.soldBy().isEmpty() ? UNKNOWN : c.soldBy(),
                amount(c.charged(), c.currency()),
                amount(c.givenBack(), c.currency()),
                c.currency()),
        "Day",
        "Kind",
        "By",
        "Sale",
        "Sold on",
        "Sold by",
        "Charged",
        "Given back",
        "Currency");
  }

  private static Object amount(long minorUnits, String currency) {
    return new Money(minorUnits, currency).amount();
  }

  private static String clerk(Takings takings) {
    return takings.clerk().isEmpty() ? UNKNOWN : takings.clerk();
  }

  private static String payment(Takings takings) {
    return takings.payment().isEmpty() ? UNKNOWN : Payment.parse(takings.payment()).label();
  }
}
