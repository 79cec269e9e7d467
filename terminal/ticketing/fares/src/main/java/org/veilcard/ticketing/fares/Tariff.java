package org.veilcard.ticketing.fares;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.veilcard.csv.CsvFile;
import org.veilcard.csv.CsvRow;
import org.veilcard.csv.Spreadsheet;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;

/** The operator's stations and products, which are kept in two files that people may edit. */
public record Tariff(List<Station> stations, List<Product> products, List<TransferRule> transfers) {
  public static final String TRANSFERS = "transfers.csv";
  public static final String STATIONS = "stations.csv";
  public static final String PRODUCTS = "products.csv";
  private static final List<String> STATION_COLUMNS = List.of("station", "name", "zones");
  private static final List<String> PRODUCT_COLUMNS =
      List.of("product", "name", "ticket", "zones", "category", "price", "currency");

  public static Tariff read(Path folder, Charset encoding) {
    List<Station> stations =
        readAll(folder.resolve(STATIONS), encoding, STATION_COLUMNS, Tariff::station);
    Set<String> zones = new TreeSet<>();
    stations.forEach(station -> zones.addAll(station.zones()));
    return new Tariff(
        stations,
        readAll(folder.resolve(PRODUCTS), encoding, PRODUCT_COLUMNS, row -> product(row, zones)),
        readTransfers(folder.resolve(TRANSFERS), encoding));
  }

  private static List<TransferRule> readTransfers(Path file, Charset encoding) {
    if (!Files.exists(file)) {
      return List.of();
    }
    return CsvFile.of(file, encoding).rows("zones", "to_zones", "transfers", "minutes").stream()
        .map(
            row ->
                new TransferRule(
                    row.parsed("zones", Area::parse),
                    row.parsed("to_zones", Area::parse),
                    row.text("transfers").equalsIgnoreCase("unlimited")
                        ? TransferRule.UNLIMITED
                        : row.integerOr("transfers", 0),
                    row.integerOr("minutes", 0)))
        .toList();
  }

  /** The rules that give a free entry at this station. */
  public List<TransferRule> transfersAt(Station station) {
    return transfers.stream().filter(rule -> rule.to().covers(station)).toList();
  }

  /** Reads rows whose first column is their unique identifier. */
  private static <T> List<T> readAll(
      Path file, Charset encoding, List<String> columns, Function<CsvRow, T> reader) {
    Set<String> seen = new HashSet<>();
    List<T> items = new ArrayList<>();
    for (CsvRow row : CsvFile.of(file, encoding).rows(columns.toArray(String[]::new))) {
      String id = row.required(columns.get(0));
      if (!seen.add(id)) {
        throw row.error(columns.get(0) + " " + id + " is listed twice");
      }
      items.add(reader.apply(row));
    }
    if (items.isEmpty()) {
      throw new PilotException(file + " has no rows below its header.");
    }
    return List.copyOf(items);
  }

  private static Station station(CsvRow row) {
    String id = row.required("station");
    return new Station(id, row.textOr("name", id), Area.split(row.text("zones")));
  }

  private static Product product(CsvRow row, Set<String> zones) {
    Area area = row.parsed("zones", Area::parse);
    for (String zone : area.zones()) {
      if (!zones.contains(zone)) {
        throw row.error(
            "no station lies in zone \"" + zone + "\". Separate zones with |, or write all");
      }
    }
    Money price = Money.read(row, "price", "currency");
    if (price.minorUnits() < 0) {
      throw row.error("the price is negative");
    }
    String id = row.required("product");
    return new Product(
        id,
        row.textOr("name", id),
        row.parsed("ticket", Ticket::parse),
        area,
        row.text("category"),
        price);
  }

  public void write(Path folder) {
    PilotFiles.write(
        folder.resolve(STATIONS),
        Spreadsheet.of(
            STATION_COLUMNS,
            stations.stream()
                .map(s -> List.of(s.id(), s.name(), String.join("|", s.zones())))
                .toList()));
    PilotFiles.write(
        folder.resolve(PRODUCTS),
        Spreadsheet.of(PRODUCT_COLUMNS, products.stream().map(Tariff::cells).toList()));
  }

  private static List<Object> cells(Product p) {
    return List.of(
        p.id(),
        p.name(),
        p.ticket(),
        p.area(),
        p.category(),
        p.price().amount(),
        p.price().currency());
  }

  public Optional<Station> findStation(String id) {
    return stations.stream().filter(station -> station.id().equals(id)).findFirst();
  }

  public Station station(String id) {
    return findStation(id)
        .orElseThrow(
            () -> new PilotException("There is no station \"" + id + "\" in " + STATIONS + "."));
  }

  public Product product(String id) {
    return products.stream()
        .filter(product -> product.id().equals(id))
        .findFirst()
        .orElseThrow(
            () -> new PilotException("There is no product \"" + id + "\" in " + PRODUCTS + "."));
  }

  /** The tariff's spelling of a rider category; empty for none. */
  public String category(String text) {
    List<String> known = categories();
    return Stream.concat(Stream.of(""), known.stream())
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new PilotException(
                    "No product is for the category \"" + text + "\". There are: " + known + "."));
  }

  /** The rider categories that some product is for. */
  public List<String> categories() {
    return products.stream()
        .map(Product::category)
        .filter(c -> !c.isEmpty())
        .distinct()
        .sorted()
        .toList();
  }
}
