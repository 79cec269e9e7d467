package org.veilcard.ticketing.web;

import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.veilcard.ticketing.fares.Money;

/**
 * What the template "report" shows: notices, headline figures, and charts and tables below them.
 */
final class ReportPage {
  record Figure(String value, String label) {}

  /**
   * @param style bad, warn or good
   * @param path of the page that tells more, or empty
   */
  record Notice(String style, String headline, String detail, String path) {}

  private final String about;
  private final List<Notice> notices = new ArrayList<>();
  private final List<Figure> figures = new ArrayList<>();
  private final List<Map<String, Object>> sections = new ArrayList<>();

  ReportPage(String about) {
    this.about = about;
  }

  ReportPage notice(String style, String headline, String detail, String path) {
    notices.add(new Notice(style, headline, detail, path));
    return this;
  }

  ReportPage figure(String value, String label) {
    figures.add(new Figure(value, label));
    return this;
  }

  ReportPage figure(long value, String label) {
    return figure(grouped(value), label);
  }

  ReportPage figure(Money money, String label) {
    NumberFormat grouped = NumberFormat.getNumberInstance(Locale.ROOT);
    grouped.setMinimumFractionDigits(money.amount().scale());
    return figure(grouped.format(money.amount()) + " " + money.currency(), label);
  }

  static String grouped(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  ReportPage table(String heading, Sheet sheet, String whenEmpty) {
    return table(heading, sheet, whenEmpty, "");
  }

  /**
   * @param export the address of just this table as CSV, or empty
   */
  ReportPage table(String heading, Sheet sheet, String whenEmpty, String export) {
    return section(heading, "table", sheet.view(whenEmpty), export);
  }

  ReportPage columns(String heading, BarChart chart) {
    return section(heading, "columns", chart, "");
  }

  ReportPage bars(String heading, BarChart chart) {
    return section(heading, "rows", chart, "");
  }

  ReportPage heat(String heading, HeatMap map) {
    return section(heading, "heat", map, "");
  }

  private ReportPage section(String heading, String kind, Object content, String export) {
    sections.add(Map.of("heading", heading, kind, content, "export", export));
    return this;
  }

  Map<String, Object> model() {
    return new HashMap<>(
        Map.of("about", about, "notices", notices, "figures", figures, "sections", sections));
  }
}
