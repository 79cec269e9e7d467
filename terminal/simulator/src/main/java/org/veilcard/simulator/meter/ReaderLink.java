package org.veilcard.simulator.meter;

/** The link between a reader and a modelled card. */
public enum ReaderLink {
  CONTACT("contact"),
  ISO14443_106("106"),
  ISO14443_424("424"),
  ISO14443_848("848");

  /** The payload of a 256-byte ISO 14443-4 frame. */
  private static final int FRAME_PAYLOAD = 253;

  private final String id;

  ReaderLink(String id) {
    this.id = id;
  }

  /** The link called {@code contact}, or the contactless one with this rate in kbit/s. */
  public static ReaderLink of(String id) {
    for (ReaderLink link : values()) {
      if (link.id.equalsIgnoreCase(id.strip())) {
        return link;
      }
    }
    throw new IllegalArgumentException(
        "There is no link called '" + id + "'. Use contact, 106, 424 or 848.");
  }

  /** The name that {@link #of} takes. */
  public String id() {
    return id;
  }

  /** Whether this is an ISO 14443 link, on which a chip also computes more slowly. */
  public boolean contactless() {
    return this != CONTACT;
  }

  /** The term of a chip's list that prices a byte on this link. */
  public String byteTerm(Chip chip) {
    if (contactless()) {
      return "byte_14443_" + id;
    }
    return chip.prices().containsKey("byte") ? "byte" : "byte_contact";
  }

  /** Such as {@code contact} or {@code 424 kbit/s}. */
  public String label() {
    return contactless() ? id + " kbit/s" : id;
  }

  /** Counts what carrying one command and its response takes. */
  void count(WorkTally tally, Chip chip, int commandBytes, int responseBytes) {
    tally.add(Meter.LINK, "apdu", 1);
    tally.add(Meter.LINK, byteTerm(chip), (long) commandBytes + responseBytes);
    if (!contactless()) {
      return;
    }
    // The command's last frame and the response's first make one exchange.
    int exchanges = frames(commandBytes) + frames(responseBytes) - 1;
    tally.add(Meter.LINK, "frame_14443_" + id, exchanges);
    tally.add(Meter.LINK, "frame_14443_chained", exchanges - 1);
  }

  private static int frames(int bytes) {
    return Math.max(1, (bytes + FRAME_PAYLOAD - 1) / FRAME_PAYLOAD);
  }
}
