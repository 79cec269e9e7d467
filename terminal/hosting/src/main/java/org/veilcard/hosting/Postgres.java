package org.veilcard.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URL;
import java.net.URLDecoder;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.veilcard.credentials.BadInputException;

/** Connects to PostgreSQL, and keeps passwords and stored values out of its errors. */
public final class Postgres {
  private static final Pattern URL =
      Pattern.compile("postgres(?:ql)?://(?:([^:@/]+)(?::([^@/]*))?@)?(.+)");

  private Postgres() {}

  /** Takes a {@code jdbc:postgresql:} URL, or {@code postgresql://user:password@host/name}. */
  public static DataSource open(String url) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    Matcher plain = URL.matcher(url);
    try {
      source.setUrl(plain.matches() ? "jdbc:postgresql://" + plain.group(3) : url);
      if (plain.matches() && plain.group(1) != null) {
        source.setUser(unescape(plain.group(1)));
        source.setPassword(unescape(Objects.requireNonNullElse(plain.group(2), "")));
      }
    } catch (IllegalArgumentException e) {
      // The cause quotes the URL, and with it the password.
      throw new BadInputException(
          "The database URL is not like postgresql://user:password@host/name.");
    }
    source.setLogServerErrorDetail(false);
    return source;
  }

  private static String unescape(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}
