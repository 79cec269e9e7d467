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
      records.add(describe(record, held, report));
    }
    if (records.isEmpty()) {
      report.line(logging ? "The log is on, and empty." : "The log is off. Turn it on with --on.");
    }
    report.field("records", records).print(io());
  }

  private static Map<String, Object> describe(
      LogRecord record, List<StoredCredential> held, Report report) {
    Optional<StoredCredential> credential =
        held.stream().filter(c -> c.typeId().startsWith(record.typeIdPrefix())).findFirst();
    String name =
        credential.map(StoredCredential::name).orElse("removed type " + record.typeIdPrefix());
    List<Attribute> attributes = credential.map(StoredCredential::attributes).orElse(List.of());
    List<String> disclosed =
        record.disclosed().stream()
            .map(i -> i <= attributes.size() ? attributes.get(i - 1).name() : "attribute " + i)
            .toList();
    String asker = record.role() == LogRecord.Role.NONE ? "reader" : Report.label(record.role());
    Map<String, Object> json =
        Text.object("credential", name, "disclosed", disclosed, "asked_by", asker);
    record
        .entry()
        .ifPresent(e -> json.putAll(Text.object("station", e.station(), "time", e.time())));
    report.line(
        "%s: %s disclosed to a %s%s"
            .formatted(
                Text.printable(name),
                Text.list(disclosed, "nothing"),
                asker,
                record
                    .entry()
                    .map(e -> " of station " + e.station() + " at " + e.time())
                    .orElse("")));
    return json;
  }
}
