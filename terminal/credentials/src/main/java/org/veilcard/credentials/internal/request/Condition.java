package org.veilcard.credentials.internal.request;

import java.math.BigInteger;
import java.util.List;
import org.veilcard.credentials.internal.Bytes;
import org.veilcard.credentials.internal.Choices;
import org.veilcard.credentials.internal.Values;
import org.veilcard.credentials.internal.idemix.Parameters;

/** A claim about hidden attributes. */
public sealed interface Condition {
  /** Returns the attributes that it is about. */
  List<Field> fields();

  /** Returns the card protocol's statement for it. */
  Statement statement();

  /** Returns text that reads back as this condition. */
  default String typed() {
    return toString();
  }

  /** Two attributes have one value. */
  record Equal(Field left, Field right) implements Condition {
    @Override
    public List<Field> fields() {
      return List.of(left, right);
    }

    @Override
    public Statement statement() {
      return Statement.of(Statement.EQUAL, left.bytes(), right.bytes());
    }

    @Override
    public String toString() {
      return left + " = " + right;
    }
  }

  /** An attribute has this value, which is of its kind's class. */
  record Constant(Field field, Object value) implements Condition {
    /** Returns the exponent that stands for the value in a signature. */
    public BigInteger number() {
      return Parameters.exponent(numberOf(field, value));
    }

    @Override
    public List<Field> fields() {
      return List.of(field);
    }

    @Override
    public Statement statement() {
      return Statement.of(
          Statement.CONSTANT, field.bytes(), Bytes.fixed(number(), Bytes.HASH_LENGTH));
    }

    @Override
    public String typed() {
      return field + " = '" + value + "'";
    }

    @Override
    public String toString() {
      return field + " = " + (value instanceof String text ? Choices.quoteWhole(text) : value);
    }
  }

  /** An attribute is at most or at least a value, or strictly below or above it. */
  record Bound(Field field, boolean upper, boolean strict, Object value) implements Condition {
    /** Returns the K of m ≤ K or m ≥ K. For a date it need not be a day of the calendar. */
    public BigInteger limit() {
      BigInteger number = numberOf(field, value);
      return strict ? number.add(BigInteger.valueOf(upper ? -1 : 1)) : number;
    }

    @Override
    public List<Field> fields() {
      return List.of(field);
    }

    @Override
    public Statement statement() {
      byte[] sense = {(byte) (upper ? 1 : 0)};
      return Statement.of(
          Statement.INEQUALITY, field.bytes(), sense, Bytes.fixed(limit(), Long.BYTES));
    }

    @Override
    public String toString() {
      return field + (upper ? " <" : " >") + (strict ? " " : "= ") + value;
    }
  }

  private static BigInteger numberOf(Field field, Object value) {
    return Bytes.number(Values.encode(field.issuer().scheme(), field.attribute(), value));
  }
}
