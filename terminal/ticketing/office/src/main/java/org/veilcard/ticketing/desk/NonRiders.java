package org.veilcard.ticketing.desk;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.veilcard.credentials.BadInputException;
import org.veilcard.csv.CsvRow;

/** Refuses the rows of a list that are no riders: totals, headings and footnotes. */
final class NonRiders {
  private static final String ADVICE = "Remove the row if it is no rider";

  /** What spreadsheets and exports put under a table, or in the place of a missing value. */
  private static final Pattern NO_NAME =
      Pattern.compile(
          "(grand|sub)?[ _.-]?(totals?|totaal|totale|totalt|totaux|sum|summe|summa|somme|suma|gesamt"
              + "|gesamtergebnis|ergebnis|razem|итого|всего|合計|合计|count|average|rider|null|nan|none"
              + "|undefined|true|false|end|eof)[:.]?",
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  /** Fewer words count in the column of names, since Sum and Nan are names too. */
  private static final Pattern TOTAL =
      Pattern.compile(
          "(grand|sub)?[ _.-]?(totals?|totaal|totale|summe|gesamt|итого|合計|合计)[:.]?",
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  private static final int NUMBERS_THAT_MAKE_A_RULE = 2;

  private long numbered;
  private boolean ridersHaveWordsForIds;
  private Optional<BadInputException> loneWord = Optional.empty();

  /**
   * @param known whether the office has a rider with the row's id
   */
  void check(CsvRow row, boolean known) {
    for (String column : List.of("quantity", "start")) {
      if (row.has(column) && !row.has("product")) {
        throw row.error("it has a " + column + " and no product. Add the product. " + ADVICE);
      }
    }
    String id = row.text("rider");
    String name = row.text("name");
    boolean nameIsLabel = TOTAL.matcher(name).matches();
    boolean named = name.codePoints().anyMatch(Character::isLetter) && !nameIsLabel;
    if (!named && NO_NAME.matcher(id).matches()) {
      throw row.error(
          "\"" + id + "\" looks like a total or a heading. " + ADVICE + ", or add a name");
    }
    if (nameIsLabel && !known && !row.has("product")) {
      throw row.error("\"" + name + "\" looks like a total or a heading. " + ADVICE);
    }
    if (id.codePoints().anyMatch(Character::isDigit)) {
      numbered++;
    } else if (named || known || row.has("product")) {
      ridersHaveWordsForIds = true;
    } else if (loneWord.isEmpty()) {
      loneWord =
          Optional.of(
              row.error(
                  "\"%s\" has neither name nor product, and the other riders have numbers. %s"
                      .formatted(id, ADVICE)));
    }
  }

  /** Refuses a word that stands by itself among numbered riders, once all rows have been seen. */
  void requireNoneLeft() {
    if (loneWord.isPresent() && numbered >= NUMBERS_THAT_MAKE_A_RULE && !ridersHaveWordsForIds) {
      throw loneWord.get();
    }
  }
}
