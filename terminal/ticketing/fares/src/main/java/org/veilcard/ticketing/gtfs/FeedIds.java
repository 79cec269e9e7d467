package org.veilcard.ticketing.gtfs;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.ticketing.fares.LookAlikes;

/**
 * The ids that one file defines and others refer to. Ids are text, so 12 and 12.0 are two. Only a
 * reference that matches none is tried as a number, since one file may have been through a
 * spreadsheet.
 */
final class FeedIds {
  private final Set<String> ids;
  private final Map<String, List<String>> byNumber;
  private final ImportNotes notes;

  FeedIds(Collection<String> ids, ImportNotes notes) {
    this.ids = Set.copyOf(ids);
    this.notes = notes;
    byNumber = this.ids.stream().collect(groupingBy(LookAlikes::number));
  }

  /** The id that is meant; the reference itself if there is none. */
  String resolve(String reference) {
    if (reference.isEmpty() || ids.contains(reference)) {
      return reference;
    }
    List<String> twins = byNumber.getOrDefault(LookAlikes.number(reference), List.of());
    if (twins.size() != 1) {
      return reference;
    }
    notes.add(
        "Ids that no file defines, taken for the same number in another spelling",
        reference + " for " + twins.get(0));
    return twins.get(0);
  }
}
