package org.veilcard.ticketing.fares;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.veilcard.ticketing.PilotException;

/** The operator's stations, products and transfers, which are kept in files that people edit. */
public record Tariff(List<Station> stations, List<Product> products, List<TransferRule> transfers) {
  public static final String STATIONS = "stations.csv";
  public static final String PRODUCTS = "products.csv";
  public static final String TRANSFERS = "transfers.csv";

  /** The rules that give a free entry at this station. */
  public List<TransferRule> transfersAt(Station station) {
    return transfers.stream().filter(rule -> rule.to().covers(station)).toList();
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
