package org.veilcard.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.cli.common.ListenOptions;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicInspector;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.credentials.TextFiles;
import org.veilcard.hosting.Listener;
import org.veilcard.server.Catalogue;
import org.veilcard.server.ServerStore;
import org.veilcard.server.http.CredentialServer;
import org.veilcard.server.http.ServerSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs an issuer and a verifier until it is stopped. */
@Command(
    name = "server",
    description = "Issue to and verify wallets over HTTP, by OpenID4VCI and OpenID4VP.",
    footer = "%nExample: veilcard server --issuer pass --data server")
public final class ServerCommand extends Subcommand {
  private static final int DEFAULT_PORT = 8090;
  private static final int KEY_BYTES = 24;
  private static final int MAX_KEY_FILE_BYTES = 1024;
  private static final String KEY_VARIABLE = "VEILCARD_API_KEY";
  private static final String DATABASE_VARIABLE = "VEILCARD_SERVER_DATABASE_URL";

  @Option(
      names = "--issuer",
      paramLabel = "DIR",
      description = "Issue and verify this type. Repeatable.")
  private List<Path> issuers = List.of();

  @Option(
      names = "--verify",
      paramLabel = "DIR",
      description = "Only verify this type, by its public half. Repeatable.")
  private List<Path> trusted = List.of();

  @Option(
      names = "--inspector",
      paramLabel = "DIR",
      description = "Let requests name this inspector, by its folder's name. Repeatable.")
  private List<Path> inspectors = List.of();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "Holds the database and the API key, unless "
              + DATABASE_VARIABLE
              + " and "
              + KEY_VARIABLE
              + " give them (${DEFAULT-VALUE}).")
  private Path data = Path.of("veilcard-server");

  @Mixin private ListenOptions listen = new ListenOptions(DEFAULT_PORT);

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The https address that wallets use. Needed beyond loopback.")
  private @Nullable URI url;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Requests a second from one address, without the key (${DEFAULT-VALUE}).")
  private int rate = ServerSettings.DEFAULT_RATE;

  @Override
  protected void run() throws IOException, InterruptedException {
    Catalogue catalogue = catalogue();
    Listener listener = listen.listener();
    Optional<String> givenKey = io().variable(KEY_VARIABLE);
    ServerSettings settings =
        new ServerSettings(
            listener,
            Optional.ofNullable(url),
            givenKey.isPresent() ? givenKey.get() : storedKey(),
            rate);
    try (ServerStore store = store();
        CredentialServer server = new CredentialServer(catalogue, store, settings)) {
      io().result(
              Text.object("address", server.url(), "listening", server.ownAddress().toString()),
              "Open "
                  + server.url()
                  + "/\nThe API key is in "
                  + (givenKey.isPresent() ? KEY_VARIABLE : keyFile())
                  + ". Ctrl-C stops the server.");
      Thread.currentThread().join();
    }
  }

  private Catalogue catalogue() {
    if (issuers.isEmpty() && trusted.isEmpty()) {
      throw Failure.usage(
          "Say what to serve: --issuer DIR to issue and verify a type, or --verify DIR to verify one.");
    }
    Catalogue catalogue = new Catalogue();
    issuers.stream().map(Issuer::open).forEach(catalogue::issue);
    trusted.stream().map(PublicIssuer::open).forEach(catalogue::trust);
    inspectors.forEach(
        folder ->
            catalogue.inspector(
                String.valueOf(folder.toAbsolutePath().normalize().getFileName()),
                PublicInspector.open(folder)));
    Issuers.warn(io(), List.copyOf(catalogue.trusted()));
    return catalogue;
  }

  private ServerStore store() throws IOException {
    Optional<String> shared = io().variable(DATABASE_VARIABLE);
    return shared.isPresent()
        ? ServerStore.postgres(shared.get())
        : ServerStore.sqlite(Files.createDirectories(data).resolve("server.db"));
  }

  private String storedKey() throws IOException {
    if (Files.notExists(keyFile())) {
      Files.createDirectories(data);
      byte[] key = new byte[KEY_BYTES];
      new SecureRandom().nextBytes(key);
      SafeFiles.createPrivate(keyFile(), (HexFormat.of().formatHex(key) + "\n").getBytes(UTF_8));
    }
    return TextFiles.read(keyFile(), MAX_KEY_FILE_BYTES).strip();
  }

  private Path keyFile() {
    return data.resolve("api-key");
  }
}
