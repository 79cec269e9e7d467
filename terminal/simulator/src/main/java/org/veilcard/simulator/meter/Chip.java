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
import java.util.Optional;
import org.veilcard.csv.CsvFile;

/** A chip, as the meter knows it: a name and a price for each term. */
public record Chip(String name, Map<String, TermPrice> prices) {
  /** The chips whose price lists come with the simulator. */
  public static final List<String> BUILT_IN = List.of("sle78", "j3r180");

  /** The row that says how much slower the chip is when the field powers it. */
  public static final String FACTOR = "contactless_factor";

  /**
   * The row, if there is one, that gives the link on which a list was timed: 0 for the contacts.
   */
  public static final String TIMED_LINK = "link_kbit_s";

  /**
   * The list {@code j3r180}, raised to the slowest round trips that were published for the chip.
   */
  public static final String SLOW_J3R180 = "j3r180-slow";

  private static final String J3R180 = "j3r180";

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
    if (name.equals(SLOW_J3R180)) {
      return new Chip(name, SlowEnd.of(load(J3R180).prices()));
    }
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

  /** The terms that can be counted: every row of the list that is a time. */
  public List<String> terms() {
    return prices.keySet().stream()
        .filter(term -> !term.equals(FACTOR) && !term.equals(TIMED_LINK))
        .sorted()
        .toList();
  }

  /** Whether this is a Java Card chip. Any other is taken to run MULTOS. */
  public boolean runsBytecode() {
    return prices.containsKey("bytecode_other");
  }

  /**
   * The link on which the list was timed; or else 424 kbit/s for a Java Card, contacts for MULTOS.
   */
  public ReaderLink usualLink() {
    TermPrice timed = prices.get(TIMED_LINK);
    if (timed == null) {
      return runsBytecode() ? ReaderLink.ISO14443_424 : ReaderLink.CONTACT;
    }
    return timed.ms() == 0
        ? ReaderLink.CONTACT
        : ReaderLink.of(Long.toString(Math.round(timed.ms())));
  }

  /** The list at the slow end of this chip's range. Only for the J3R180 was enough published. */
  public Optional<Chip> slowEnd() {
    return name.equals(J3R180) && equals(load(J3R180))
        ? Optional.of(load(SLOW_J3R180))
        : Optional.empty();
  }

  private static IllegalArgumentException unknown(String name) {
    return new IllegalArgumentException(
        "There is no chip called '%s'. Use %s, %s, or the path of a price list."
            .formatted(name, String.join(", ", BUILT_IN), SLOW_J3R180));
  }
}
