package org.veilcard.cli.card;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.veilcard.card.Card;
import org.veilcard.card.LogRecord;
import org.veilcard.card.StoredCredential;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.Attribute;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "log", description = "Read the card's log of showings, newest first, or switch it.")
final class LogCommand extends Subcommand {
  @Option(names = "--on", description = "Start logging. The log is also a travel history.")
  private boolean on;

  @Option(names = "--off", description = "Erase the log and stop.")
  private boolean off;

  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    if (on && off) {
      throw Failure.usage("Choose one of --on and --off.");
    }
    try (Visit visit = access.holderVisit(io())) {
      Card card = visit.asUser();
      if (on || off) {
        card.setLog(on);
        io().result(Text.object("log", on), on ? "The log is on." : "The log is erased and off.");
      } else {
        read(card);
      }
    }
  }

  private void read(Card card) throws IOException {
    boolean logging = card.status().value().logOn();
    List<StoredCredential> held = card.list().value();
    Report report = new Report().field("log", logging);
    List<Object> records = new ArrayList<>();
    for (LogRecord record : card.log().value()) {
      records.add(
          record.kind() == LogRecord.Kind.PSEUDONYM
              ? pseudonym(record, report)
              : describe(record, held, report));
    }
    if (records.isEmpty()) {
      report.line(logging ? "The log is on, and empty." : "The log is off. Turn it on with --on.");
    }
    report.field("records", records).print(io());
  }

  /** The card keeps only the start of the scope's hash, which tells scopes apart. */
  private static Map<String, Object> pseudonym(LogRecord record, Report report) {
    if (record.typeIdPrefix().matches("0+")) {
      report.line("The public Device key, which identifies this card, given to a " + asker(record));
      return Text.object("kind", "device-key", "asked_by", asker(record));
    }
    report.line(
        "A pseudonym given to a %s, for the scope with the hash %s"
            .formatted(asker(record), record.typeIdPrefix()));
    return Text.object(
        "kind", Report.label(record.kind()),
        "scope_hash", record.typeIdPrefix(),
        "asked_by", asker(record));
  }

  private static String asker(LogRecord record) {
    return record.role() == LogRecord.Role.NONE ? "reader" : Report.label(record.role());
  }

  private static Map<String, Object> describe(
      LogRecord record, List<StoredCredential> held, Report report) {
    Optional<StoredCredential> credential =
        held.stream().filter(c -> c.typeId().startsWith(record.typeIdPrefix())).findFirst();
    String name =
        credential.map(StoredCredential::name).orElse("removed type " + record.typeIdPrefix());
    List<Attribute> attributes = credential.map(StoredCredential::attributes).orElse(List.of());
    List<String> named =
        record.disclosed().stream()
            .map(i -> i <= attributes.size() ? attributes.get(i - 1).name() : "attribute " + i)
            .toList();
    boolean asked = record.kind() == LogRecord.Kind.ASKED;
    Map<String, Object> json =
        Text.object(
            "kind",
            Report.label(record.kind()),
            "credential",
            name,
            "disclosed",
            asked ? List.of() : named,
            "asked_about",
            asked ? named : List.of(),
            "asked_by",
            asker(record));
    record
        .entry()
        .ifPresent(e -> json.putAll(Text.object("station", e.station(), "time", e.time())));
    report.line(
        "%s: %s %s a %s%s"
            .formatted(
                Text.printable(name),
                Text.list(named, "nothing"),
                asked ? "asked about, but not disclosed, by" : "disclosed to",
                asker(record),
                record
                    .entry()
                    .map(e -> " of station " + e.station() + " at " + e.time())
                    .orElse("")));
    return json;
  }
}
