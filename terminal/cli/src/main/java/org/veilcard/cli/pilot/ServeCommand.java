package org.veilcard.cli.pilot;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.ListenOptions;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.gate.FareGate;
import org.veilcard.ticketing.gate.GateFolder;
import org.veilcard.ticketing.gate.Syncer;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.web.DeskJobs;
import org.veilcard.ticketing.web.OfficeServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Serve the back office and, with a reader or simulated cards, the desk.")
final class ServeCommand extends OfficeCommand {
  static final int DEFAULT_PORT = 8080;
  private static final String METRICS_VARIABLE = "VEILCARD_METRICS_KEY";
  private static final int MIN_METRICS_KEY = 16;

  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration TRIAL_SYNC = Duration.ofSeconds(5);

  @Mixin private ListenOptions listen = new ListenOptions(DEFAULT_PORT);

  @Option(
      names = "--behind-tls-proxy",
      description = "Serve plain HTTP beyond loopback, to a proxy that adds TLS.")
  private boolean behindProxy;

  @Mixin private DeskOptions deskOptions;

  @Option(
      names = "--trial-gates",
      paramLabel = "FOLDER",
      description = "Run the gates in this folder, for the desk page to tap cards at.")
  private @Nullable Path trialGates;

  @Override
  void run(Office office) throws IOException, InterruptedException {
    warnOfDemoKeys(office.pilot());
    Listener listener = listen.listener();
    if (listener.tls().isEmpty() && !behindProxy && !listener.isLoopback()) {
      throw Failure.usage(
          "Without TLS, passwords and keys would cross the network in the clear.\nGive --tls-cert and --tls-key, or --behind-tls-proxy.");
    }
    if (!office.staff().suspended().isEmpty() || !office.gates().suspended().isEmpty()) {
      io().warn(
              "This is a restored backup. Confirm its accounts and gates with: veilcard pilot restore "
                  + folder);
    }
    if (office.staff().names().isEmpty()) {
      io().warn(
              "Nobody can log in yet. Add an account with: veilcard pilot staff add "
                  + folder
                  + " NAME");
    }
    Optional<DeskJobs> counter =
        deskOptions.given() || trialGates != null
            ? Optional.of(new DeskJobs(deskOptions.desk(office, io(), PATIENCE)))
            : Optional.empty();
    List<FareGate> gates = new ArrayList<>();
    try (OfficeServer server = new OfficeServer(office, listener, counter, metricsKey())) {
      for (Path path : trialGates == null ? List.<Path>of() : PilotFiles.list(trialGates)) {
        gates.add(new FareGate(new GateFolder(path), InstantSource.system(), server.uri()));
      }
      counter.ifPresent(desk -> gates.forEach(desk::addTrialGate));
      List<Syncer> syncers = gates.stream().map(gate -> new Syncer(gate, io()::note)).toList();
      io().result(Map.of("address", server.uri().toString()), "Open " + server.uri());
      while (true) {
        syncers.forEach(Syncer::run);
        Thread.sleep(TRIAL_SYNC.toMillis());
      }
    } finally {
      gates.forEach(FareGate::close);
      counter.ifPresent(DeskJobs::close);
    }
  }

  private Optional<String> metricsKey() {
    Optional<String> secret = io().variable(METRICS_VARIABLE);
    if (secret.filter(text -> text.length() < MIN_METRICS_KEY).isPresent()) {
      throw Failure.usage(METRICS_VARIABLE + " needs " + MIN_METRICS_KEY + " characters or more.");
    }
    return secret;
  }
}
