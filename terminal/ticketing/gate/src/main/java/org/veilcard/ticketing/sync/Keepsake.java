package org.veilcard.ticketing.sync;

/**
 * A record that the office leaves with its gates, and that they hand back whenever it has changed.
 * An office that has gone back to a backup learns from it what it has forgotten.
 *
 * @param restore changes with each restore, upon which a gate sends its journal again
 * @param content the office's own business
 * @param seal by which the office knows that it wrote the content
 */
public record Keepsake(String restore, String content, String seal) {
  /** GET gives the digest of the present one. POST takes a gate's, and gives the present one. */
  public static final String PATH = "/gate/1/keepsake";

  public static final int MAX_BYTES = 16 << 20;

  /** What a gate has before its first sync. */
  public static final Keepsake NONE = new Keepsake("", "", "");
}
