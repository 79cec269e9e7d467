package org.veilcard.ticketing.office;

import java.util.regex.Pattern;
import org.veilcard.ticketing.PilotException;

/** Checks the names that people give to staff, gates and riders. */
public final class Names {
  private static final Pattern IDENTIFIER =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@-]{0,63}");

  private Names() {}

  /** An identifier is safe in a file name and in an address. */
  public static boolean isIdentifier(String text) {
    return IDENTIFIER.matcher(text).matches();
  }

  /** Returns {@code text}, or refuses it as the identifier of {@code what}. */
  public static String identifier(String what, String text) {
    if (!isIdentifier(text)) {
      throw new PilotException(
          "\""
              + text
              + "\" cannot identify "
              + what
              + ". Use up to 64 letters, digits and . _ @ -, starting with a letter or digit.");
    }
    return text;
  }
}
