package org.veilcard.credentials;

import java.math.BigInteger;
import java.util.List;
import org.veilcard.credentials.spi.Octets;

/** A claim about hidden attributes. */
public sealed interface ConditionClause {
  /** Returns the attributes that it is about. */
  List<AttributeRef> fields();

  /** Returns the number of its kind in a request's context, and in the card protocol. */
  int code();

  /** Returns the bytes that follow the code. */
  byte[] data();

  /** Returns text that reads back as this condition. */
  default String typed() {
    return toString();
  }

  /** Two attributes have one value. */
  record Equal(AttributeRef left, AttributeRef right) implements ConditionClause {
    @Override
    public List<AttributeRef> fields() {
      return List.of(left, right);
    }

    @Override
    public int code() {
      return 2;
    }

    @Override
    public byte[] data() {
      return Octets.join(left.bytes(), right.bytes());
    }

    @Override
    public String toString() {
      return left + " = " + right;
    }
  }

  /** An attribute has this value, which is of its kind's class. */
  record Constant(AttributeRef field, Object value) implements ConditionClause {
    /** Returns the exponent that stands for the value in a signature. */
    public BigInteger number() {
      return numberOf(field, value);
    }

    @Override
    public List<AttributeRef> fields() {
      return List.of(field);
    }

    @Override
    public int code() {
      return 3;
    }

    @Override
    public byte[] data() {
      return Octets.join(field.bytes(), Octets.fixed(number(), Octets.HASH_LENGTH));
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
  record Bound(AttributeRef field, boolean upper, boolean strict, Object value)
      implements ConditionClause {
    /** Returns the K of m ≤ K or m ≥ K. For a date it need not be a day of the calendar. */
    public BigInteger limit() {
      BigInteger number = numberOf(field, value);
      return strict ? number.add(BigInteger.valueOf(upper ? -1 : 1)) : number;
    }

    @Override
    public List<AttributeRef> fields() {
      return List.of(field);
    }

    @Override
    public int code() {
      return 6;
    }

    @Override
    public byte[] data() {
      byte[] sense = {(byte) (upper ? 1 : 0)};
      return Octets.join(field.bytes(), sense, Octets.fixed(limit(), Long.BYTES));
    }

    @Override
    public String toString() {
      return field + (upper ? " <" : " >") + (strict ? " " : "= ") + value;
    }
  }

  private static BigInteger numberOf(AttributeRef field, Object value) {
    Scheme scheme = field.issuer().scheme();
    return scheme.provider().number(AttributeValues.encode(scheme, field.attribute(), value));
  }
}
