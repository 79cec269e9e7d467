package org.veilcard.ticketing.fares;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.veilcard.csv.Spreadsheet;
import org.veilcard.ticketing.Secrets;

/**
 * What a tariff's three files say, with LF line ends. It is kept as text so that the operator's own
 * columns and order survive the way through the database to another instance's folder.
 *
 * @param transfers empty if there is no such file
 */
public record TariffText(String stations, String products, String transfers) {
  static final List<String> STATION_COLUMNS = List.of("station", "name", "zones");
  static final List<String> PRODUCT_COLUMNS =
      List.of("product", "name", "ticket", "zones", "category", "price", "currency");
  static final List<String> TRANSFER_COLUMNS = List.of("zones", "to_zones", "transfers", "minutes");
  static final String UNLIMITED = "unlimited";

  public static TariffText of(Tariff tariff) {
    return new TariffText(
        table(
            STATION_COLUMNS,
            tariff.stations(),
            s -> List.of(s.id(), s.name(), String.join("|", s.zones()))),
        table(
            PRODUCT_COLUMNS,
            tariff.products(),
            p ->
                List.of(
                    p.id(),
                    p.name(),
                    p.ticket(),
                    p.area(),
                    p.category(),
                    p.price().amount(),
                    p.price().currency())),
        table(
            TRANSFER_COLUMNS,
            tariff.transfers(),
            t ->
                List.of(
                    t.ride(),
                    t.to(),
                    t.count() == TransferRule.UNLIMITED ? UNLIMITED : t.count(),
                    t.minutes())));
  }

  private static <T> String table(List<String> columns, List<T> items, Function<T, List<?>> cells) {
    return Spreadsheet.text(columns, items.stream().map(cells).toList()).replaceAll("\r\n?", "\n");
  }

  /**
   * Reads the tariff, and checks it as a whole.
   *
   * @param folder where messages say that the files are
   * @throws BadTariffException with every error that was found
   */
  public Tariff parse(Path folder) {
    return new TariffParser(folder).parse(this);
  }

  public String digest() {
    return Secrets.digest(String.join("\0", stations, products, transfers));
  }
}
