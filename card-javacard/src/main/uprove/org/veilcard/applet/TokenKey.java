package org.veilcard.applet;

/**
 * The selected credential's U-Prove issuer key. Its record has a place as wide as an element for
 * each of P, g_0, g_1 .. g_count and g_t. The group's table starts on the next page.
 */
final class TokenKey extends Component {
  private static final short DIGEST = 0;
  private static final short G_0 = 1;

  private final Group group;

  TokenKey(Parts parts, Group group) {
    super(parts);
    this.group = group;
  }

  static short elements(short count) {
    return (short) (G_0 + generators(count));
  }

  /** g_0 to g_t. No product has more factors than theirs. */
  private static short generators(short count) {
    return (short) (count + 2);
  }

  short pages(short count) {
    return (short) (elementPages(count) + group.tablePages(generators(count)));
  }

  void takeElement(short index, short length) {
    if (index == DIGEST) {
      Status.requireLength(length, Ram.HASH_LENGTH);
    } else {
      checkElement(length);
    }
    short offset = (short) (index * group.length);
    pool.write(credential.key(), offset, message, Ram.COMMAND, length);
  }

  /** Refuses a command that is not one element other than 1. */
  void checkElement(short length) {
    Status.requireLength(length, group.length);
    Status.requireValid(group.isElement(message, Ram.COMMAND));
  }

  void finish() {
    group.writeTable(table(), generators(credential.count()));
  }

  /** Starts a hash with its purpose, the digest P and the type's TI. */
  void startHash(TokenHash hash, byte purpose) {
    byte[] definition = credential.definition();
    hash.addByte(purpose);
    hash.addOctets(pool.page(credential.key(), (short) 0), (short) 0, Ram.HASH_LENGTH);
    hash.addField(definition, Definition.after(definition, Definition.LABEL));
  }

  /** The page that holds g_i, where g_t has the index count + 1. */
  byte[] page(short i) {
    return pool.page(credential.key(), (short) (place(i) >> 8));
  }

  /** Where g_i lies in its page. */
  short offset(short i) {
    return (short) (place(i) & (Pool.PAGE - 1));
  }

  /** Includes g_i^exponent in the group's product, for a secret and random exponent. */
  void includePower(short i, short exponent) {
    group.includePower(page(i), offset(i), exponent);
  }

  void selectGroup() {
    group.select(table());
  }

  /** Leaves the group's product in a. */
  void finishProduct() {
    group.finish(table());
  }

  private short place(short i) {
    return (short) ((short) (G_0 + i) * group.length);
  }

  private short table() {
    return pool.skip(credential.key(), elementPages(credential.count()));
  }

  private short elementPages(short count) {
    return Pool.pagesFor((short) (elements(count) * group.length));
  }
}
