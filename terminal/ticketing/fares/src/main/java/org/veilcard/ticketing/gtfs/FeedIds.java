package org.veilcard.ticketing.gtfs;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.veilcard.ticketing.fares.LookAlikes;

/**
 * The ids that one file defines and others refer to. Ids are text, so 12 and 12.0 are two. Only a
 * reference that matches none is tried in other spellings, since one file may have been through a
 * spreadsheet.
 */
final class FeedIds {
  private final Set<String> ids;
  private final Map<String, List<String>> bySpelling;
  private final ImportNotes notes;

  FeedIds(Collection<String> ids, ImportNotes notes) {
    this.ids = Set.copyOf(ids);
    this.notes = notes;
    bySpelling = this.ids.stream().collect(groupingBy(LookAlikes::key));
  }

  /** The id that is meant. If there is none, that is noted, and this is the reference itself. */
  String resolve(String reference) {
    String id = match(reference);
    if (!id.isEmpty() && !ids.contains(id)) {
      notes.add("Ids that are referred to and not defined; check their spelling", id);
    }
    return id;
  }

  /** As {@link #resolve}, where it is no fault to find none. */
  String match(String reference) {
    if (reference.isEmpty() || ids.contains(reference)) {
      return reference;
    }
    List<String> twins = bySpelling.getOrDefault(LookAlikes.key(reference), List.of());
    if (twins.size() != 1) {
      return reference;
    }
    notes.add(
        "Ids that no file defines, taken for one that differs only in spelling",
        reference + " for " + twins.get(0));
    return twins.get(0);
  }
}
