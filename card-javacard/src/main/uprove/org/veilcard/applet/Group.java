package org.veilcard.applet;

/**
 * A group of prime order for U-Prove. An exponent is named by its offset in the message buffer,
 * from 256 on. Every operation may use a, b, c and the first 256 bytes of the message buffer, and a
 * product owns them from {@link #begin} to {@link #finish}.
 */
abstract class Group extends Component {
  /** The bytes of an element. It divides a page, so a stored element never spans two. */
  final short length;

  final byte[] generator;

  /** The bit of the card's routes that says whether this group's responses are powered. */
  final byte poweredRoute;

  final Scalars scalars;

  Group(Parts parts, byte[] generator, byte poweredRoute, Scalars scalars) {
    super(parts);
    this.generator = generator;
    this.poweredRoute = poweredRoute;
    this.scalars = scalars;
    length = (short) generator.length;
  }

  /** As {@link CardScheme#selfTest}. */
  abstract boolean selfTest(boolean choose);

  /** The pages that the group needs after a key, for products of that many factors. */
  abstract short tablePages(short factors);

  abstract void writeTable(short table, short factors);

  /** Makes the engine ready for powers and products, for the rest of the command. */
  abstract void select(short table);

  /** Whether the bytes, which are public and not in a, b or c, are an element other than 1. */
  abstract boolean isElement(byte[] element, short offset);

  /** Adds the element in a to the hash under way. */
  abstract void absorb(TokenHash hash);

  /** Adds an element of a record to the hash under way. */
  final void absorbStored(TokenHash hash, short record, short offset) {
    pool.read(record, offset, a, (short) 0, length);
    absorb(hash);
  }

  /** Writes H(a) into the message buffer. */
  final void digest(TokenHash hash, short offset) {
    absorb(hash);
    hash.finish(message, offset);
  }

  /** a = a^exponent, for an exponent that is secret and random. */
  abstract void raise(short exponent);

  abstract void begin();

  /** Begins a product with a first factor. */
  abstract void beginWith(byte[] element, short offset);

  /** Includes base^exponent, for an exponent that is secret and random. */
  abstract void includePower(byte[] base, short offset, short exponent);

  /** Includes base^exponent, for an exponent that the terminal has just sent. It may be 0 or 1. */
  abstract void includeKnownPower(byte[] base, short offset, short exponent);

  /** Leaves the product in a. */
  abstract void finish(short table);
}
