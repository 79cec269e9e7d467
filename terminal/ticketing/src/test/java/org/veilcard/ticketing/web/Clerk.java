package org.veilcard.ticketing.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.office.Role;

/** A browser without a screen: it logs in, reads pages, and sends their forms back. */
final class Clerk {
  private static final Pattern FIELD =
      Pattern.compile(
          "<(?:input|select)[^>]* name=\"([^\"]+)\"[^>]*?(?: value=\"([^\"]*)\"[^>]*)?>(?:<option value=\"([^\"]*)\")?");

  /** A page, with the first value of each field on it. */
  record View(int status, String path, String html, Map<String, String> fields) {}

  private final HttpClient http =
      HttpClient.newBuilder()
          .cookieHandler(new CookieManager())
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();
  private final URI office;

  Clerk(TestPilot world, URI office, String name, Role role) throws Exception {
    this.office = office;
    world.office.staff().setPassword(name, TestPilot.PASSWORD, role);
    send(get("/login"), "/login", "name", name, "password", TestPilot.PASSWORD);
  }

  View get(String path) throws Exception {
    return view(HttpRequest.newBuilder(office.resolve(path)));
  }

  /** Sends a page's fields, and waits for the job that this starts, if any. */
  View submit(View page, String path, String... changes) throws Exception {
    return awaited(send(page, path, changes));
  }

  View awaited(View first) throws Exception {
    View page = first;
    while (page.html().contains("http-equiv=\"refresh\"")) {
      Thread.sleep(50);
      page = get(page.path());
    }
    return page;
  }

  /** Sends a page's fields, with changes given as names and values in turn. */
  View send(View page, String path, String... changes) throws Exception {
    Map<String, String> fields = new HashMap<>(page.fields());
    for (int i = 0; i < changes.length; i += 2) {
      fields.put(changes[i], changes[i + 1]);
    }
    String form =
        fields.entrySet().stream()
            .map(
                field ->
                    URLEncoder.encode(field.getKey(), UTF_8)
                        + "="
                        + URLEncoder.encode(field.getValue(), UTF_8))
            .collect(joining("&"));
    return view(
        HttpRequest.newBuilder(office.resolve(path))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form)));
  }

  private View view(HttpRequest.Builder request) throws Exception {
    HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    Map<String, String> fields = new HashMap<>();
    for (Matcher field = FIELD.matcher(reply.body()); field.find(); ) {
      String value = field.group(2) == null ? field.group(3) : field.group(2);
      if (value != null) {
        fields.putIfAbsent(field.group(1), value);
      }
    }
    return new View(reply.statusCode(), reply.uri().getRawPath(), reply.body(), fields);
  }
}
