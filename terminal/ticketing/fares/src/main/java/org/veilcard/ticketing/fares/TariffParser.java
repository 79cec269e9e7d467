package org.veilcard.ticketing.fares;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.veilcard.credentials.BadInputException;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;

/** Reads a tariff's files once, and gathers their errors so that all can be mended in one go. */
final class TariffParser {
  private static final int MAX_ERRORS = 20;

  /** A name as it was first written. */
  private record Spelling(String name, long line) {}

  private final Path folder;
  private final List<String> errors = new ArrayList<>();
  private final Map<String, Spelling> zones = new HashMap<>();
  private final Map<String, Spelling> categories = new HashMap<>();
  private final Set<Area> ridesWithTransfers = new HashSet<>();

  TariffParser(Path folder) {
    this.folder = folder;
  }

  Tariff parse(TariffText text) {
    List<Station> stations =
        items(Tariff.STATIONS, text.stations(), TariffText.STATION_COLUMNS, this::station);
    if (stations.isEmpty()) {
      // Without stations every zone of the other files would be one more error.
      throw new BadTariffException(errors);
    }
    List<Product> products =
        items(Tariff.PRODUCTS, text.products(), TariffText.PRODUCT_COLUMNS, this::product);
    List<TransferRule> transfers =
        text.transfers().isEmpty()
            ? List.of()
            : rows(Tariff.TRANSFERS, text.transfers(), TariffText.TRANSFER_COLUMNS, this::transfer);
    if (!errors.isEmpty()) {
      throw new BadTariffException(errors);
    }
    return new Tariff(stations, products, transfers);
  }

  /** Reads a file that needs rows, whose first column is their unique identifier. */
  private <T> List<T> items(
      String file, String text, List<String> columns, Function<CsvRow, T> reader) {
    int errorsBefore = errors.size();
    Set<String> seen = new HashSet<>();
    List<T> items =
        rows(
            file,
            text,
            columns,
            row -> {
              String id = row.required(columns.get(0));
              if (!seen.add(id)) {
                throw row.error(columns.get(0) + " " + id + " is listed twice");
              }
              return reader.apply(row);
            });
    if (items.isEmpty() && errors.size() == errorsBefore) {
      note(folder.resolve(file) + " has no rows below its header.");
    }
    return items;
  }

  private <T> List<T> rows(
      String file, String text, List<String> columns, Function<CsvRow, T> reader) {
    List<T> items = new ArrayList<>();
    try {
      CsvFile.of(folder.resolve(file).toString(), text)
          .forEachRow(
              row -> {
                try {
                  items.add(reader.apply(row));
                } catch (BadInputException e) {
                  note(String.valueOf(e.getMessage()));
                }
              },
              columns.toArray(String[]::new));
    } catch (BadInputException e) {
      note(String.valueOf(e.getMessage()));
    }
    return List.copyOf(items);
  }

  private void note(String error) {
    if (errors.size() < MAX_ERRORS) {
      errors.add(error);
    }
  }

  private Station station(CsvRow row) {
    String id = row.required("station");
    List<String> own = Area.split(row.text("zones"));
    own.forEach(zone -> requireOneSpelling(row, "zone", zone, zones));
    return new Station(id, row.textOr("name", id), own);
  }

  private Product product(CsvRow row) {
    Area area = area(row, "zones");
    Money price = Money.read(row, "price", "currency");
    if (price.minorUnits() < 0) {
      throw row.error("the price is negative");
    }
    String category = row.text("category");
    if (!category.isEmpty()) {
      requireOneSpelling(row, "category", category, categories);
    }
    String id = row.required("product");
    return new Product(
        id, row.textOr("name", id), row.parsed("ticket", Ticket::parse), area, category, price);
  }

  private TransferRule transfer(CsvRow row) {
    Area ride = area(row, "zones");
    if (!ridesWithTransfers.add(ride)) {
      throw row.error("rides for " + ride + " already have a rule on an earlier line");
    }
    Area to = area(row, "to_zones");
    int count =
        row.text("transfers").equalsIgnoreCase(TariffText.UNLIMITED)
            ? TransferRule.UNLIMITED
            : row.integer("transfers");
    int minutes = row.integer("minutes");
    return row.checked(() -> new TransferRule(ride, to, count, minutes));
  }

  private Area area(CsvRow row, String column) {
    Area area = row.parsed(column, Area::parse);
    if (area.zones().isEmpty() && row.text(column).contains("|")) {
      throw row.error(column + " names no zone. Write all for the whole network");
    }
    for (String zone : area.zones()) {
      Spelling known = zones.get(LookAlikes.key(zone));
      if (known == null || !known.name().equals(zone)) {
        throw row.error(
            "no station lies in zone \"%s\". %s"
                .formatted(
                    zone,
                    known == null
                        ? "Separate zones with |, or write all"
                        : Tariff.STATIONS
                            + " has \""
                            + known.name()
                            + "\" on line "
                            + known.line()));
      }
    }
    return area;
  }

  private static void requireOneSpelling(
      CsvRow row, String kind, String name, Map<String, Spelling> known) {
    Spelling first =
        known.computeIfAbsent(LookAlikes.key(name), key -> new Spelling(name, row.line()));
    if (!first.name().equals(name)) {
      throw row.error(
          "%s \"%s\" differs only in spelling from \"%s\" on line %d. Write both alike"
              .formatted(kind, name, first.name(), first.line()));
    }
  }
}
