package org.veilcard.hosting;

import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.UnsupportedMediaTypeResponse;
import io.javalin.util.JavalinException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.veilcard.credentials.BadInputException;

/** Where a web server listens. Port 0 takes a free one. */
public record Listener(String host, int port, Optional<SSLContext> tls) {
  private static final int MAX_PORT = 65_535;

  /** Checks the port. */
  public Listener {
    if (port < 0 || port > MAX_PORT) {
      throw new BadInputException("A port is 0 to " + MAX_PORT + ", not " + port + ".");
    }
  }

  /** Plain HTTP, for this machine alone. */
  public static Listener loopback(int port) {
    return new Listener("127.0.0.1", port, Optional.empty());
  }

  /** Tells whether only this machine can connect. */
  public boolean isLoopback() {
    try {
      return Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
    } catch (UnknownHostException e) {
      throw new BadInputException(host + " is not an address of this machine.", e);
    }
  }

  /** Starts a server here, or throws {@link BadInputException}. */
  public Javalin start(Consumer<JavalinConfig> setUp) {
    Javalin server =
        Javalin.create(
            config -> {
              addConnector(config);
              config.routes.before(Listener::refuseMultipart);
              setUp.accept(config);
            });
    try {
      return server.start();
    } catch (JavalinException e) {
      throw new BadInputException(
          "Cannot listen on %s, port %d. The port may be in use, or the address not this machine's."
              .formatted(host, port),
          e);
    }
  }

  /** Returns the address of a server that was started here. */
  public URI uri(Javalin server) {
    return URI.create(
        (tls.isPresent() ? "https://" : "http://")
            + (host.contains(":") ? "[" + host + "]" : host)
            + ":"
            + server.port()
            + "/");
  }

  /** No page takes uploads, and Javalin would spool one to disk past its limit on a body. */
  private static void refuseMultipart(Context context) {
    if (context.isMultipart()) {
      throw new UnsupportedMediaTypeResponse("This server takes no multipart request");
    }
  }

  private void addConnector(JavalinConfig config) {
    config.startup.startupWatcherEnabled = false;
    config.jetty.addConnector(
        (jetty, http) -> {
          ServerConnector connector;
          if (tls.isPresent()) {
            SslContextFactory.Server factory = new SslContextFactory.Server();
            factory.setSslContext(tls.get());
            // With one certificate there is no host to choose; clients check the name.
            http.addCustomizer(new SecureRequestCustomizer(false));
            connector = new ServerConnector(jetty, factory, new HttpConnectionFactory(http));
          } else {
            connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
          }
          connector.setHost(host);
          connector.setPort(port);
          return connector;
        });
  }
}
