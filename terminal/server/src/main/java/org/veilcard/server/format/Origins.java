package org.veilcard.server.format;

import java.net.URI;
import java.util.regex.Pattern;

/** Which addresses a wallet may talk to. */
public final class Origins {
  /**
   * By the text alone: a name that resolves to loopback now may resolve elsewhere on connecting.
   */
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.[0-9]{1,3}){3}|\\[::1]");

  private Origins() {}

  /**
   * Tells whether nobody on a network can listen in: the address has TLS, or is on this machine.
   */
  public static boolean isSafe(URI url) {
    return url.getHost() != null
        && ("https".equals(url.getScheme()) || ("http".equals(url.getScheme()) && isLoopback(url)));
  }

  public static boolean isLoopback(URI url) {
    return LOOPBACK.matcher(String.valueOf(url.getHost())).matches();
  }

  /** Returns scheme, host and port, which tell a holder who is at the other end. */
  public static String of(URI url) {
    return url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
  }
}
