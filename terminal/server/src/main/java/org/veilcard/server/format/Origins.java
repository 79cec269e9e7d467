package org.veilcard.server.format;

import java.net.URI;
import java.util.regex.Pattern;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.Request;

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

  /**
   * Throws {@link BadInputException} if a request asks for a pseudonym that is not this party's
   * own. Two sites that could ask for the same one could follow a holder between them.
   */
  public static void requireOwnPseudonym(Request request, URI party) {
    String host = party.getHost();
    request
        .clauses()
        .scope()
        .filter(scope -> !scope.equals(host) && !scope.startsWith(host + "/"))
        .ifPresent(
            scope -> {
              throw new BadInputException(
                  "%s may ask for the pseudonym '%s', or one that starts with '%s/', but not for %s"
                      .formatted(of(party), host, host, Choices.quote(scope)));
            });
  }
}
