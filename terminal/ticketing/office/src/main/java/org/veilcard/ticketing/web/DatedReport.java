package org.veilcard.ticketing.web;

import org.veilcard.ticketing.office.Reports.Days;

/** A report on a range of days, as a page and as CSV. */
interface DatedReport {
  ReportPage page(Days days);

  /**
   * The rows to export.
   *
   * @param table names one of the page's tables; empty for the report's most detailed rows
   */
  Sheet export(Days days, String table);
}
