package org.veilcard.ticketing.web;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.veilcard.ticketing.office.Reports;

/** Entries by station and hour of the day, busiest station first, shaded against the peak. */
record HeatMap(List<Integer> hours, List<Line> stations) {
  private static final int SHADES = 5;

  record Cell(String count, long shade) {}

  record Line(String station, List<Cell> cells, long total) {}

  static HeatMap of(List<Reports.HourTotal> totals, UnaryOperator<String> stationName) {
    long peak = totals.stream().mapToLong(Reports.HourTotal::entries).max().orElse(1);
    Map<String, long[]> counts = new TreeMap<>();
    for (Reports.HourTotal total : totals) {
      counts.computeIfAbsent(total.station(), key -> new long[24])[total.hour()] = total.entries();
    }
    var busy = totals.stream().mapToInt(Reports.HourTotal::hour).summaryStatistics();
    List<Integer> hours =
        IntStream.rangeClosed(Math.min(6, busy.getMin()), Math.max(20, busy.getMax()))
            .boxed()
            .toList();
    List<Line> lines = new ArrayList<>();
    counts.forEach(
        (station, byHour) ->
            lines.add(
                new Line(
                    stationName.apply(station),
                    hours.stream().map(hour -> cell(byHour[hour], peak)).toList(),
                    Arrays.stream(byHour).sum())));
    lines.sort(Comparator.comparingLong(Line::total).reversed());
    return new HeatMap(hours, lines);
  }

  private static Cell cell(long entries, long peak) {
    return new Cell(
        entries == 0 ? "" : Long.toString(entries), (SHADES * entries + peak - 1) / peak);
  }
}
