package org.veilcard.bench.timing;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;

/**
 * One credential to issue, and the ways to show it.
 *
 * @param disclosed for each showing, how many attributes it discloses
 * @param showings the kinds of showing; one that uses a prepared showing is prepared first, and a
 *     tap with nothing prepared is followed by a refill
 */
public record Workload(Issuer issuer, List<Integer> disclosed, List<Step> showings)
    implements Plan {
  public static final String TYPE_NAME = "veilcard bench";

  /** The disclosure at which the 2013 paper is quoted, and the targets are set. */
  public static final int USUAL_DISCLOSED = 2;

  /** With two digits, 31 bytes of text: the longest value that Idemix signs as itself. */
  private static final String VALUE = "a value of thirty-one bytes: ";

  public static Workload of(
      Scheme scheme, int attributes, List<Integer> disclosed, List<Step> showings) {
    String kinds = names(attributes).map(name -> name + ":text").collect(Collectors.joining(","));
    Issuer issuer = Issuer.demo(scheme, CredentialType.parse(TYPE_NAME, kinds));
    if (showings.stream().anyMatch(step -> step != Step.SHOW)) {
      scheme.require(Capability.PREPARATION);
    }
    return new Workload(issuer, disclosed, showings);
  }

  /** A showing with nothing prepared and, if the scheme can, a prepared one. */
  public static List<Step> showingsOf(Scheme scheme) {
    return scheme.has(Capability.PREPARATION)
        ? List.of(Step.SHOW, Step.SHOW_PREPARED)
        : List.of(Step.SHOW);
  }

  /** The same work on a pass, which discloses everything, if the scheme has passes. */
  public Workload asPass() {
    return scheme().has(Capability.PASSES)
        ? new Workload(
            Issuer.demo(scheme(), issuer.type().asPass()), List.of(attributes()), showings)
        : this;
  }

  /** Whether a credential is a benchmark's, by its type id and not by its name alone. */
  static boolean couldHaveIssued(StoredCredential held) {
    if (!held.name().startsWith(TYPE_NAME) || held.attributes().isEmpty()) {
      return false;
    }
    Workload twin = of(held.scheme(), held.attributes().size(), List.of(), List.of());
    return Stream.of(twin, twin.asPass())
            .anyMatch(each -> each.issuer().publicHalf().typeId().equals(held.typeId()))
        || new FeatureIssuers(held.scheme()).includes(held.typeId());
  }

  /** One of a hundred texts of the same length. */
  static String text(int number) {
    return String.format(Locale.ROOT, "%s%02d", VALUE, number);
  }

  @Override
  public void perform(Probe probe, Attendant attendant, Results results) throws IOException {
    new WorkloadRun(probe, attendant, this, results).perform();
  }

  @Override
  public int credentials() {
    return 1;
  }

  @Override
  public boolean usesGate() {
    return showings.stream().anyMatch(Step::atGate);
  }

  @Override
  public Scheme scheme() {
    return issuer.scheme();
  }

  public int attributes() {
    return issuer.type().attributes().size();
  }

  public Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    names(attributes()).forEach(name -> values.put(name, text(values.size())));
    return values;
  }

  public Request request(int count) {
    return issuer.request(names(count).toArray(String[]::new));
  }

  private static Stream<String> names(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(i -> "a" + i);
  }
}
