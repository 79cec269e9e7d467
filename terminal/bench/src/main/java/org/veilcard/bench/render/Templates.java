package org.veilcard.bench.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;

/** The Mustache templates of this package. */
public final class Templates {
  private Templates() {}

  /** Fills a template, escaping all that it inserts. */
  public static String render(String template, Map<String, Object> view) {
    return Mustache.compiler()
        .withLoader(name -> new StringReader(text(name + ".mustache")))
        .compile(text(template + ".mustache"))
        .execute(view);
  }

  private static String text(String name) {
    try (InputStream in = Objects.requireNonNull(Templates.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
