package org.veilcard.credentials;

import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One field of a credential type: its name, its kind, and who may ask for it. */
public final class Attribute {
  /** Dots nest a name, in a scheme that allows that. */
  static final Pattern NAME =
      Pattern.compile("\\p{L}[\\p{L}\\p{M}\\p{N}_-]{0,31}(?:\\.[\\p{L}\\p{M}\\p{N}_-]{1,32}){0,4}");

  /** Who may ask; each level is stricter than the one before. */
  private enum Access {
    GATE(""),
    NOGATE(":nogate"),
    PIN(":pin");

    private final String suffix;

    Access(String suffix) {
      this.suffix = suffix;
    }
  }

  private final String name;
  private final AttributeKind kind;
  private final Access access;

  private Attribute(String name, AttributeKind kind, Access access) {
    this.name = name;
    this.kind = Objects.requireNonNull(kind);
    this.access = access;
  }

  /** Returns an attribute that needs no PIN, and that gates may ask for. */
  public static Attribute of(String name, AttributeKind kind) {
    if (!NAME.matcher(name).matches()) {
      throw new BadInputException(
          Choices.quote(name)
              + " cannot name an attribute. Start with a letter, and use up to 32 letters, digits,"
              + " '_' or '-'");
    }
    return new Attribute(name, kind, Access.GATE);
  }

  /** Reads {@code name:kind}, {@code name:kind:pin} or {@code name:kind:nogate}. */
  public static Attribute parse(String text) {
    String[] parts = text.split(":", -1);
    if (parts.length < 2 || parts.length > 3) {
      throw new BadInputException(
          Choices.quote(text) + " is not an attribute. Write NAME:KIND, as in zone:int");
    }
    Attribute open = of(Choices.strip(parts[0]), AttributeKind.parse(parts[1]));
    if (parts.length == 2) {
      return open;
    }
    String option = Choices.parse("attribute option", parts[2], new String[] {"pin", "nogate"});
    return option.equals("pin") ? open.guarded() : open.hiddenFromGates();
  }

  /** Returns a copy that the card discloses only after the user PIN, and never to a gate. */
  public Attribute guarded() {
    return new Attribute(name, kind, Access.PIN);
  }

  /** Returns a copy that gates may not ask for. */
  public Attribute hiddenFromGates() {
    return isGuarded() ? this : new Attribute(name, kind, Access.NOGATE);
  }

  public String name() {
    return name;
  }

  public AttributeKind kind() {
    return kind;
  }

  public boolean isGuarded() {
    return access == Access.PIN;
  }

  public boolean isGateReadable() {
    return access == Access.GATE;
  }

  /**
   * Checks a Java value, or a string as people type it, and returns it in this kind's class.
   *
   * @throws BadInputException if it does not fit this attribute
   */
  public Object value(Object given) {
    return AttributeValues.normalise(this, given);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attribute that
        && name.equals(that.name)
        && kind == that.kind
        && access == that.access;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, kind, access);
  }

  /** Returns the form that {@link #parse} reads. */
  @Override
  public String toString() {
    return name + ":" + kind + access.suffix;
  }
}
