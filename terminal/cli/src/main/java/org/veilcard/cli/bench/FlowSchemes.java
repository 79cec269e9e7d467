package org.veilcard.cli.bench;

import java.util.List;
import org.veilcard.bench.flows.FlowTables;
import org.veilcard.cli.common.SchemeNames;
import org.veilcard.credentials.Scheme;
import picocli.CommandLine.Option;

/** The schemes whose way through the server is measured. */
final class FlowSchemes {
  @Option(
      names = "--scheme",
      split = ",",
      paramLabel = "SCHEME",
      completionCandidates = SchemeNames.class,
      description =
          "Any of ${COMPLETION-CANDIDATES}. Default: sd-jwt, bbs, uprove-p256, idemix-2048.")
  List<Scheme> schemes = FlowTables.USUAL_SCHEMES;
}
