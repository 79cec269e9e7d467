package org.veilcard.cli.pilot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardReader;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.ListEntry;
import org.veilcard.ticketing.desk.RiderList;
import org.veilcard.ticketing.gate.ReaderLoop;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Rider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "enrol",
    description = "Enrol, sell to and top up the riders in a CSV file. Run it again to resume.")
final class EnrolCommand extends OfficeCommand {
  private static final Duration PATIENCE = Duration.ofHours(1);

  @Parameters(
      index = "1",
      paramLabel = "CSV",
      description =
          "Columns: rider, and any of name, category, category_until, product, quantity, start.")
  private Path file;

  @Mixin private DeskOptions deskOptions;

  @Option(
      names = "--batch",
      paramLabel = "NAME",
      description = "Names this round, in which each rider is served once (${DEFAULT-VALUE}).")
  private String batch = "first";

  @Option(
      names = "--letters",
      paramLabel = "FILE",
      description = "Where to write first PINs and holder codes (DIR/letters.csv).")
  private @Nullable Path letters;

  @Option(names = "--check", description = "Only read the file, and show what it asks for.")
  private boolean check;

  @Override
  Charset tariffEncoding() {
    return UTF_8;
  }

  @Override
  void run(Office office) throws IOException {
    try (RiderList list = new RiderList(office, file, encoding.charset(), batch);
        Stream<ListEntry> entries = list.entries()) {
      list.ignoredColumns()
          .forEach(
              column -> io().warn("The column \"" + Text.printable(column) + "\" is ignored."));
      list.edits().forEach(edit -> io().warn(Text.printable(edit)));
      Stream<ListEntry> left = entries.filter(entry -> !list.isDone(entry));
      if (check) {
        io().results(
                left.map(EnrolCommand::describe).iterator(),
                list.edits().isEmpty()
                    ? "There is nothing left to do."
                    : "No card is needed for these edits.");
      } else {
        serveAll(office, list, left.iterator());
      }
    }
  }

  private void serveAll(Office office, RiderList list, Iterator<ListEntry> left)
      throws IOException {
    warnOfDemoKeys(office.pilot());
    Desk desk = deskOptions.desk(office, io(), PATIENCE);
    Optional<CardReader> reader = deskOptions.reader();
    Path lettersFile = letters == null ? folder.resolve("letters.csv") : letters;
    list.applyEdits();
    list.writeLetters(lettersFile);
    long served = 0;
    try {
      while (left.hasNext()) {
        ListEntry entry = left.next();
        if (reader.isPresent() && served > 0) {
          io().note("Take the card away.");
          ReaderLoop.awaitRemoval(reader.get());
        }
        io().note("%d of %d: %s".formatted(served + 1, list.toServe(), describe(entry)));
        serve(list, entry, desk);
        served++;
      }
    } finally {
      list.writeLetters(lettersFile);
    }
    List<String> warnings = list.warnings();
    warnings.forEach(io()::warn);
    long before = list.doneBefore();
    Map<String, Object> json = Text.object("served", served, "done_before", before);
    json.put("letters", lettersFile.toString());
    json.put("edits", list.edits());
    json.put("warnings", warnings);
    io().result(
            json,
            "Served %s; %d done before in the batch \"%s\". Hand out the letters in %s, then delete it."
                .formatted(Text.count(served, "rider"), before, batch, lettersFile));
  }

  private void serve(RiderList list, ListEntry entry, Desk desk) {
    try {
      list.serve(entry, desk, news -> {});
    } catch (IOException | RuntimeException e) {
      throw Failure.of(e)
          .followedBy("Stopped at " + entry.rider().id() + ". Run the same command to carry on.");
    }
  }

  private static String describe(ListEntry entry) {
    Rider rider = entry.rider();
    String until =
        rider.categoryUntil().equals(Rider.FOR_GOOD) ? "" : "until " + rider.categoryUntil();
    return Text.printable(
        Stream.concat(
                Stream.of(rider.id(), rider.name(), rider.category(), until),
                entry.purchases().stream()
                    .map(
                        p ->
                            (p.order().quantity()
                                    + " x "
                                    + p.order().product()
                                    + " "
                                    + p.validity())
                                .strip()))
            .filter(part -> !part.isEmpty())
            .collect(joining(", ")));
  }
}
