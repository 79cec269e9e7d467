package org.veilcard.cli.pilot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.CardReader;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Text;
import org.veilcard.ticketing.desk.Desk;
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
      description = "Columns: rider, and any of name, category, category_until, product, quantity.")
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
    RiderList list = new RiderList(office, file, encoding.charset(), batch);
    list.ignoredColumns()
        .forEach(column -> io().warn("The column \"" + Text.printable(column) + "\" is ignored."));
    List<RiderList.Entry> left =
        list.entries().stream().filter(entry -> !list.isDone(entry)).toList();
    if (check) {
      List<String> lines = left.stream().map(EnrolCommand::describe).toList();
      io().result(
              lines, lines.isEmpty() ? "There is nothing left to do." : String.join("\n", lines));
      return;
    }
    warnOfDemoKeys(office.pilot());
    Desk desk = deskOptions.desk(office, io(), PATIENCE);
    Optional<CardReader> reader = deskOptions.reader();
    Path lettersFile = letters == null ? folder.resolve("letters.csv") : letters;
    list.writeLetters(lettersFile);
    try {
      for (int i = 0; i < left.size(); i++) {
        if (reader.isPresent() && i > 0) {
          io().note("Take the card away.");
          ReaderLoop.awaitRemoval(reader.get());
        }
        io().note("%d of %d: %s".formatted(i + 1, left.size(), describe(left.get(i))));
        serve(list, left.get(i), desk);
      }
    } finally {
      list.writeLetters(lettersFile);
    }
    List<String> warnings = list.warnings();
    warnings.forEach(io()::warn);
    int before = list.entries().size() - left.size();
    Map<String, Object> json = Text.object("served", left.size(), "done_before", before);
    json.put("letters", lettersFile.toString());
    json.put("warnings", warnings);
    io().result(
            json,
            "Served %s; %d done before in the batch \"%s\". Hand out the letters in %s, then delete it."
                .formatted(Text.count(left.size(), "rider"), before, batch, lettersFile));
  }

  private void serve(RiderList list, RiderList.Entry entry, Desk desk) {
    try {
      list.serve(entry, desk, news -> {});
    } catch (IOException | RuntimeException e) {
      throw Failure.of(e)
          .followedBy("Stopped at " + entry.rider().id() + ". Run the same command to carry on.");
    }
  }

  private static String describe(RiderList.Entry entry) {
    Rider rider = entry.rider();
    String until =
        rider.categoryUntil().equals(Rider.FOR_GOOD) ? "" : "until " + rider.categoryUntil();
    return Text.printable(
        Stream.concat(
                Stream.of(rider.id(), rider.name(), rider.category(), until),
                entry.orders().stream().map(order -> order.quantity() + " x " + order.product()))
            .filter(part -> !part.isEmpty())
            .collect(joining(", ")));
  }
}
