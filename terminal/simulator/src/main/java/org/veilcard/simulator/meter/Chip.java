package org.veilcard.simulator.meter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.veilcard.csv.CsvFile;

/** A chip, as the meter knows it: a name and a price for each term. */
public record Chip(String name, Map<String, TermPrice> prices) {
  /** The chips whose price lists come with the simulator. */
  public static final List<String> BUILT_IN = List.of("sle78", "j3r180");

  /** The row that says how much slower the chip is when the field powers it. */
  static final String FACTOR = "contactless_factor";

  private static final int MAX_LIST_BYTES = 1 << 20;

  /** Copies the prices. */
  public Chip {
    prices = Map.copyOf(prices);
  }

  /**
   * A built-in chip by its name, or any other from the path of its price list.
   *
   * @throws IllegalArgumentException if there is no such chip, or its list cannot be read
   */
  public static Chip load(String nameOrPath) {
    return load(nameOrPath, UTF_8);
  }

  /** As {@link #load(String)}, for a list in {@code encoding} that has no byte order mark. */
  public static Chip load(String nameOrPath, Charset encoding) {
    String name = nameOrPath.strip().toLowerCase(Locale.ROOT);
    if (BUILT_IN.contains(name)) {
      CsvFile.Source list =
          () -> Objects.requireNonNull(Chip.class.getResourceAsStream(name + ".csv"));
      return new Chip(name, PriceList.read(CsvFile.of(name, list, UTF_8)));
    }
    try {
      return load(Path.of(nameOrPath), encoding);
    } catch (InvalidPathException e) {
      throw unknown(nameOrPath);
    }
  }

  /**
   * Reads a price list: CSV with the columns {@code term}, {@code ms} and {@code basis}.
   *
   * @throws IllegalArgumentException if the list cannot be read
   */
  public static Chip load(Path file) {
    return load(file, UTF_8);
  }

  private static Chip load(Path file, Charset encoding) {
    if (!Files.isRegularFile(file)) {
      throw unknown(file.toString());
    }
    if (file.toFile().length() > MAX_LIST_BYTES) {
      throw new IllegalArgumentException(file + " is over 1 MB, too large for a price list.");
    }
    Map<String, TermPrice> prices = PriceList.read(CsvFile.of(file, encoding));
    if (prices.isEmpty()) {
      throw new IllegalArgumentException(file + " has no prices below its header.");
    }
    return new Chip(
        String.valueOf(file.getFileName()).replaceFirst("(?i)(_prices)?\\.[a-z]+$", ""), prices);
  }

  /**
   * The price of a term. Nothing is free.
   *
   * @throws UnpricedException if the list has no such term
   */
  public TermPrice price(String term) {
    TermPrice price = prices.get(term);
    if (price == null) {
      throw new UnpricedException(name, term);
    }
    return price;
  }

  /** The terms that can be counted: every row of the list but the factor. */
  public List<String> terms() {
    return prices.keySet().stream().filter(term -> !term.equals(FACTOR)).sorted().toList();
  }

  /** Whether this is a Java Card chip. Any other is taken to run MULTOS. */
  public boolean runsBytecode() {
    return prices.containsKey("bytecode_other");
  }

  private static IllegalArgumentException unknown(String name) {
    return new IllegalArgumentException(
        "There is no chip called '%s'. Use %s, or the path of a price list."
            .formatted(name, String.join(", ", BUILT_IN)));
  }
}
