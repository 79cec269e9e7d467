package org.veilcard.credentials;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a condition as people type it, such as {@code born <= 2008-12-25}. */
final class ConditionText {
  private static final int MAX_LENGTH = 400;
  private static final Pattern FORM =
      Pattern.compile("([^<>=!]+)(<=|>=|==?|<|>)([^<>=].*)", Pattern.DOTALL);
  private static final Pattern QUOTED = Pattern.compile("['\"‘“„](.*)['\"’”“]", Pattern.DOTALL);

  private ConditionText() {}

  static ConditionClause parse(String text, Clauses request) {
    Matcher form = FORM.matcher(text.length() > MAX_LENGTH ? "" : tidy(text));
    if (!form.matches()) {
      throw new BadInputException(
          Choices.quote(text)
              + " is not a condition. Write an attribute, one of < <= = >= >, and a value, as in"
              + " born<=2008-12-25");
    }
    AttributeRef field = request.field(unquoted(Choices.strip(form.group(1))));
    String operator = form.group(2);
    String right = form.group(3).replaceAll("^[\\s\\p{Z}]+|[\\s\\p{Z}]+$", "");
    boolean namesField = !QUOTED.matcher(right).matches() && request.mentions(right);
    if (operator.startsWith("=")) {
      return namesField
          ? equal(field, request.field(right))
          : new ConditionClause.Constant(field, field.attribute().value(unquoted(right)));
    }
    if (namesField) {
      throw new BadInputException("Two attributes can be compared only with =");
    }
    return bound(field, operator, unquoted(right));
  }

  /** Drops quotes around the whole, as Windows' shell leaves them, and spells out ≤ and ≥. */
  private static String tidy(String text) {
    String whole = text.strip();
    String inner = unquoted(whole);
    boolean wrapped = !inner.matches("(?s)[^<>=≤≥]*['\"’”].*");
    return (wrapped ? inner : whole)
        .replaceFirst("^([^<>=]*)≤", "$1<=")
        .replaceFirst("^([^<>=]*)≥", "$1>=");
  }

  private static String unquoted(String text) {
    Matcher quoted = QUOTED.matcher(text);
    return quoted.matches() ? quoted.group(1) : text;
  }

  private static ConditionClause equal(AttributeRef left, AttributeRef right) {
    if (left.equals(right)) {
      throw new BadInputException("'" + left + "' is compared with itself");
    }
    if (left.attribute().kind() != right.attribute().kind()) {
      throw new BadInputException(
          "'%s' is of the kind %s and '%s' of the kind %s, so they cannot be equal"
              .formatted(left, left.attribute().kind(), right, right.attribute().kind()));
    }
    return new ConditionClause.Equal(left, right);
  }

  private static ConditionClause bound(AttributeRef field, String operator, String typed) {
    AttributeKind kind = field.attribute().kind();
    if (kind != AttributeKind.INT && kind != AttributeKind.DATE) {
      throw new BadInputException(
          "Only an int or a date has an order, and '" + field + "' is of the kind " + kind);
    }
    ConditionClause.Bound bound =
        new ConditionClause.Bound(
            field,
            operator.startsWith("<"),
            operator.length() == 1,
            field.attribute().value(typed));
    if (bound.limit().signum() < 0 || bound.limit().bitLength() >= Long.SIZE) {
      throw new BadInputException("No value meets the condition " + bound);
    }
    return bound;
  }
}
