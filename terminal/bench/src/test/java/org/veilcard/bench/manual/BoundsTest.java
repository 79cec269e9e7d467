package org.veilcard.bench.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilcard.bench.report.FeatureReport;
import org.veilcard.bench.report.Tables;
import org.veilcard.bench.timing.PoolUse;
import org.veilcard.bench.timing.Results;
import org.veilcard.bench.timing.Step;
import org.veilcard.bench.timing.TimedRow;
import org.veilcard.credentials.Scheme;

/** Modelled counts are the same on any machine, so a slowdown can fail the build. */
class BoundsTest {
  private static final Path BASELINE =
      Path.of(System.getProperty("veilcard.root", "."), Baseline.FILE);

  /** Room for the issuer's and the verifier's randomness, which no seed fixes. */
  private static final double SLACK = 1.03;

  /** Targets that the cards do not meet. The manual says so, and the baseline bounds them. */
  private static final Set<Figure> MISSED =
      Set.of(new Figure(Suite.UNPROTECTED, Scheme.IDEMIX_1024, Step.ISSUE));

  static List<Figure> figures() {
    return Figure.all();
  }

  static Stream<Figure> targets() {
    return Figure.plain().stream()
        .filter(figure -> figure.targetMs().isPresent() && !MISSED.contains(figure));
  }

  @ParameterizedTest
  @MethodSource("targets")
  void meetsItsTarget(Figure figure) throws IOException {
    assumeTrue(Suite.countsCodeAsRecorded(figure.model()), "C blocks are bounded for gcc 12");

    assertThat(figure.row().totalMs())
        .as(() -> figure + Tables.profile(figure.row()).toString())
        .isLessThanOrEqualTo(figure.targetMs().orElseThrow());
  }

  @ParameterizedTest
  @MethodSource("figures")
  void countsNoMoreThanRecorded(Figure figure) throws IOException {
    Map<String, Long> measures = Baseline.measures(figure);
    if (!Suite.countsCodeAsRecorded(figure.model())) {
      measures.keySet().removeAll(Baseline.WITH_CODE);
    }

    measures.forEach(
        (measure, now) ->
            assertThat(now)
                .as("%s of %s; if the rise is meant, run 'make bench'", measure, figure)
                .isLessThanOrEqualTo(
                    (long) (SLACK * Baseline.recorded(BASELINE, figure, measure))));
  }

  @Test
  void setsThePublishedRatiosBesideOurs() {
    Results results = Suite.features(Suite.J3R180, Scheme.IDEMIX_2048);

    assertThat(results.rows()).allMatch(TimedRow::timed);
    assertThat(FeatureReport.text(results))
        .containsPattern("inequality .* \\+165 %")
        .containsPattern("inspectable attribute .* \\+210 %")
        .containsPattern("revocation check .* \\+130 %")
        .containsPattern("witness update +([\\d,]+) +[\\d,]+ +\\+\\1 ");
    assertThat(FeatureReport.html(results)).contains(">+165 %</text>").doesNotContain("lacks");
  }

  @Test
  void poolOf63KilobytesHoldsThirtyPreparedShowings() {
    PoolUse storage =
        Suite.row(Suite.J3R180, Scheme.IDEMIX_2048, Step.PREPARE).storage().orElseThrow();

    assertThat(storage.available()).isEqualTo(63 * 1024);
    assertThat(storage.capacity().orElseThrow()).isGreaterThanOrEqualTo(30);
  }
}
