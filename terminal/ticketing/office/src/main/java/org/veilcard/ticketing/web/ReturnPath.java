package org.veilcard.ticketing.web;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page to which a login returns. It is always one of this office's. */
final class ReturnPath {
  static final String HOME = "/";

  /** Browsers read two slashes, or a slash and a backslash, as the start of another site. */
  private static final Pattern LOCAL = Pattern.compile("/(?![/\\\\]|log(in|out))[!-~]{0,2000}");

  private ReturnPath() {}

  static String checked(@Nullable String path) {
    return path != null && LOCAL.matcher(path).matches() ? path : HOME;
  }

  /**
   * The page that was asked for or, as a form is never sent again unseen, the page that held it.
   */
  static String of(Context context) {
    if (context.method().equals(HandlerType.GET)) {
      String query = context.queryString();
      return checked(context.req().getRequestURI() + (query == null ? "" : "?" + query));
    }
    String page = Objects.requireNonNullElse(context.header("Referer"), "");
    return checked(
        page.replaceFirst("^https?://" + Pattern.quote(String.valueOf(context.host())), ""));
  }
}
