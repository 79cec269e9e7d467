package org.veilcard.ticketing.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One browser's cookies, without the browser. It follows no redirect. */
final class StaffClient {
  private final HttpClient http =
      HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
  private final URI office;

  StaffClient(URI office) {
    this.office = office;
  }

  HttpResponse<String> get(String path, String... headers)
      throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(office.resolve(path)), headers);
  }

  HttpResponse<String> post(String path, String form, String... headers)
      throws IOException, InterruptedException {
    return send(
        HttpRequest.newBuilder(office.resolve(path))
            .POST(HttpRequest.BodyPublishers.ofString(form))
            .header("Content-Type", "application/x-www-form-urlencoded"),
        headers);
  }

  HttpResponse<String> logIn(String name, String password, String next)
      throws IOException, InterruptedException {
    return post(
        "/login",
        "name=%s&password=%s&next=%s"
            .formatted(name, URLEncoder.encode(password, UTF_8), URLEncoder.encode(next, UTF_8)));
  }

  /** What a page says, on one line. */
  String text(String path) throws IOException, InterruptedException {
    return get(path).body().replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ");
  }

  String csrf() throws IOException, InterruptedException {
    Matcher field =
        Pattern.compile("name=\"csrf\" value=\"(\\w+)\"").matcher(get("/tariff").body());
    return field.results().findFirst().orElseThrow().group(1);
  }

  static String location(HttpResponse<String> reply) {
    return reply.headers().firstValue("Location").orElseThrow();
  }

  private HttpResponse<String> send(HttpRequest.Builder request, String... headers)
      throws IOException, InterruptedException {
    return http.send(
        (headers.length == 0 ? request : request.headers(headers)).build(),
        HttpResponse.BodyHandlers.ofString());
  }
}
