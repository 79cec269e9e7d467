package org.veilcard.ticketing.web;

import java.util.List;
import java.util.Map;

/** Counts drawn against the largest, which stands out. */
record BarChart(List<Bar> bars) {
  /**
   * @param percent of the largest count; at least 1 unless the count is 0
   */
  record Bar(String label, String count, long percent, boolean peak) {
    boolean any() {
      return percent > 0;
    }

    /** Where a column starts, measured from the top. */
    long top() {
      return 100 - percent;
    }
  }

  static BarChart of(List<Map.Entry<String, Long>> counts) {
    long peak = Math.max(1, counts.stream().mapToLong(Map.Entry::getValue).max().orElse(0));
    return new BarChart(
        counts.stream()
            .map(
                count ->
                    new Bar(
                        count.getKey(),
                        ReportPage.grouped(count.getValue()),
                        (100 * count.getValue() + peak - 1) / peak,
                        count.getValue() == peak))
            .toList());
  }
}
