package org.veilcard.bench.render;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The generated parts of a Markdown page, each between a comment with its name and one with "end".
 */
public final class PageBlocks {
  private PageBlocks() {}

  public static String replace(String page, String name, String table) {
    Matcher block = Pattern.compile("(?s)(<!-- " + name + " -->).*?(<!-- end -->)").matcher(page);
    if (!block.find()) {
      throw new IllegalStateException("The page has no block called " + name + ".");
    }
    return block.replaceFirst("$1\n\n" + Matcher.quoteReplacement(table) + "\n$2");
  }
}
