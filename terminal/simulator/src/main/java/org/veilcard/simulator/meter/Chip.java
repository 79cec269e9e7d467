package org.veilcard.simulator.meter;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A chip, as the meter knows it: a name and a price for each term. */
public record Chip(String name, Map<String, TermPrice> prices) {
  /** The chips whose price lists come with the simulator. */
  public static final List<String> BUILT_IN = List.of("sle78", "j3r180");

  /** The row that says how much slower the chip is when the field powers it. */
  static final String FACTOR = "contactless_factor";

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
    String name = nameOrPath.strip().toLowerCase(Locale.ROOT);
    if (BUILT_IN.contains(name)) {
      try (InputStream list =
          Objects.requireNonNull(Chip.class.getResourceAsStream(name + ".csv"))) {
        return new Chip(name, PriceList.read(name, list));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    try {
      return load(Path.of(nameOrPath));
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
    if (!Files.isRegularFile(file)) {
      throw unknown(file.toString());
    }
    try (InputStream list = Files.newInputStream(file)) {
      String name = String.valueOf(file.getFileName()).replaceFirst("(?i)(_prices)?\\.[a-z]+$", "");
      return new Chip(name, PriceList.read(file.toString(), list));
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read the price list " + file + ": " + e, e);
    }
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
