package org.veilcard.ticketing.office;

import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.BadTariffException;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.TariffFolder;
import org.veilcard.ticketing.fares.TariffFolder.Agreed;
import org.veilcard.ticketing.fares.TariffFolder.Snapshot;
import org.veilcard.ticketing.fares.TariffText;

/**
 * The tariff in force. It is in the database, so all instances have the same. An edit in any
 * instance's folder takes its place once it has passed the checks, and the other folders are then
 * brought up to date.
 */
public final class Tariffs {
  /**
   * A tariff that is or was in force.
   *
   * @param number counts from 1
   */
  public record Version(int number, Instant since, Tariff tariff) {}

  /**
   * The tariff in force, and what keeps this instance's files from being it.
   *
   * @param errors have to be mended
   * @param objections may be overruled with {@link #accept}
   */
  public record Standing(Optional<Version> inForce, List<String> errors, List<String> objections) {
    public List<String> obstacles() {
      return Stream.concat(errors.stream(), objections.stream()).toList();
    }
  }

  /** A row of the table, without its texts. */
  public record Head(int version, String digest, long since) {}

  private final Database database;
  private final TariffFolder folder;
  private final Clock clock;
  private @Nullable Version parsed;
  private String parsedDigest = "";

  /** The digest of the files' bytes and that of the tariff, when the two last agreed. */
  private List<String> settled = List.of();

  Tariffs(Database database, TariffFolder folder, Clock clock) {
    this.database = database;
    this.folder = folder;
    this.clock = clock;
  }

  Tariff inForce() {
    Standing standing = load();
    return standing
        .inForce()
        .orElseThrow(
            () ->
                new PilotException(
                    standing.obstacles().get(0)
                        + "\nNo tariff is in force until this passes: veilcard pilot check "
                        + folder.path()))
        .tariff();
  }

  /** Looks at the files, and puts an edit in force if nothing speaks against it. */
  public synchronized Standing load() {
    Optional<Head> head = head();
    if (head.isPresent() && settled.equals(List.of(folder.digestOfBytes(), head.get().digest()))) {
      return standing(List.of(), List.of());
    }
    return reconcile(List.of());
  }

  /** As {@link #load}, for an operator who has read these objections and means the edit. */
  public synchronized Standing accept(List<String> objections) {
    return reconcile(objections);
  }

  /** Overwrites this instance's files with the tariff in force. */
  public synchronized Standing revert() {
    load();
    Head head = head().orElseThrow(() -> new PilotException("No tariff has been in force yet."));
    folder.replace(head.version(), text(head));
    return load();
  }

  private Standing reconcile(List<String> accepted) {
    // Read before the database, so that it is never newer than what the database then says.
    Optional<Agreed> agreed = folder.agreed();
    if (agreed.isPresent() && head().isEmpty()) {
      store(agreed.get().version(), agreed.get().files().text());
    }
    try {
      return reconcile(agreed, folder.read(), accepted);
    } catch (BadTariffException e) {
      return standing(e.errors(), List.of());
    } catch (IllegalArgumentException unreadable) {
      return standing(List.of(String.valueOf(unreadable.getMessage())), List.of());
    }
  }

  private Standing reconcile(Optional<Agreed> agreed, Snapshot files, List<String> accepted) {
    Optional<Head> head = head();
    String digest = files.text().digest();
    if (head.isEmpty()) {
      files.text().parse(folder.path());
      return putInForce(1, files, List.of(), List.of());
    }
    Head current = head.get();
    if (digest.equals(current.digest())) {
      folder.agree(new Agreed(current.version(), files));
      settled = List.of(files.bytes(), digest);
      return standing(List.of(), List.of());
    }
    String base = agreed.map(a -> a.files().text().digest()).orElse(digest);
    // A folder with a higher version is newer than a database that was restored.
    boolean behind =
        !base.equals(current.digest())
            && agreed.map(Agreed::version).orElse(0) <= current.version();
    if (behind && digest.equals(base) && wasInForce(base)) {
      folder.replace(current.version(), text(current));
      return standing(List.of(), List.of());
    }
    TariffChange change =
        new TariffChange(version(current).tariff(), files.text().parse(folder.path()), database);
    List<String> objections = new ArrayList<>(change.objections(LocalDate.now(clock)));
    if (behind && !folder.isTrial()) {
      objections.add(
          "The tariff was changed in another copy of the folder, and these files would undo that.");
    }
    List<String> errors = change.errors();
    if (!errors.isEmpty() || !accepted.containsAll(objections)) {
      return standing(errors, objections);
    }
    return putInForce(
        Math.max(current.version() + 1, agreed.map(Agreed::version).orElse(0)),
        files,
        change.priceChanges(),
        objections);
  }

  /**
   * If another instance has just taken this number, the edit is judged again against its tariff.
   */
  private Standing putInForce(
      int number, Snapshot files, List<String> prices, List<String> overruled) {
    if (!store(number, files.text())) {
      return reconcile(List.of());
    }
    String detail =
        "version "
            + number
            + (prices.isEmpty() ? "" : ", which changes " + String.join("; ", prices))
            + (overruled.isEmpty() ? "" : ", although " + String.join(" ", overruled));
    new Trail(database, clock).record(Trail.COMMAND_LINE, "Tariff put in force", detail);
    folder.agree(new Agreed(number, files));
    return standing(List.of(), List.of());
  }

  private boolean store(int number, TariffText text) {
    return database.change(
        "INSERT INTO tariff VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        number,
        text.digest(),
        clock.instant().getEpochSecond(),
        text.stations(),
        text.products(),
        text.transfers());
  }

  private Standing standing(List<String> errors, List<String> objections) {
    return new Standing(head().map(this::version), errors, objections);
  }

  private Optional<Head> head() {
    return database.find(
        Head.class, "SELECT version, digest, since FROM tariff ORDER BY version DESC LIMIT 1");
  }

  private boolean wasInForce(String digest) {
    return !database
        .column(Integer.class, "SELECT version FROM tariff WHERE digest = ?", digest)
        .isEmpty();
  }

  private Version version(Head head) {
    if (parsed == null
        || parsed.number() != head.version()
        || !parsedDigest.equals(head.digest())) {
      Tariff tariff = text(head).parse(folder.path());
      parsed = new Version(head.version(), Instant.ofEpochSecond(head.since()), tariff);
      parsedDigest = head.digest();
    }
    return parsed;
  }

  private TariffText text(Head head) {
    return database
        .find(
            TariffText.class,
            "SELECT stations, products, transfers FROM tariff WHERE version = ?",
            head.version())
        .orElseThrow();
  }
}
