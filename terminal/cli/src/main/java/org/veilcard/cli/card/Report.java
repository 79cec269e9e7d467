package org.veilcard.cli.card;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.CardStatus;
import org.veilcard.card.Timing;
import org.veilcard.cli.common.Io;
import org.veilcard.cli.common.PlatformName;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Scheme;

/** Facts about a card, collected as JSON and as text side by side. */
public final class Report {
  private final Map<String, Object> json = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();

  /** Adds a line for people alone. */
  public Report line(String line) {
    text.append(line).append('\n');
    return this;
  }

  /** Adds a field for programs alone. */
  public Report field(String name, Object value) {
    json.put(name, value);
    return this;
  }

  /** Adds one fact in both forms, unless the report has it. */
  public Report add(String name, Object value, String label, String words) {
    if (json.containsKey(name)) {
      return this;
    }
    text.append(Text.row(label, words));
    return field(name, value);
  }

  public Report identity(CardInfo info) {
    return add("platform", PlatformName.ofTitle(info.platform()), "Platform", info.platform())
        .add("kind", label(info.state()), "Kind", kind(info.state()));
  }

  public Report schemes(Collection<Scheme> schemes) {
    List<String> names = schemes.stream().sorted().map(Scheme::toString).toList();
    return add("schemes", names, "Schemes", Text.list(names, "none"));
  }

  /** What the card can prove beyond a plain showing, and what it cannot. */
  public Report proofs(CardInfo info) {
    List<String> present = info.proofs().stream().sorted().map(Report::label).toList();
    List<String> missing =
        Arrays.stream(CardInfo.ProofKind.values())
            .filter(kind -> !info.proofs().contains(kind))
            .map(Report::label)
            .toList();
    String lacks = missing.isEmpty() ? "" : "; lacks " + Text.list(missing, "");
    return add("proofs", present, "Proofs", Text.list(present, "plain showings only") + lacks)
        .field("missing_proofs", missing);
  }

  /** A simulated MULTOS card reports the size of its variables as this computer lays them out. */
  public Report memory(Card card, CardStatus status) {
    boolean hostBuild =
        card.info().platform().equals("MULTOS")
            && card.selection().timing().basis() != Timing.Basis.MEASURED;
    String words =
        String.format(
            Locale.ROOT,
            "%,d of %,d bytes free; uses %,d bytes of RAM%s",
            status.freeBytes(),
            status.poolBytes(),
            status.ramBytes(),
            hostBuild ? " in this host build, whose pointers are wider than a card's" : "");
    return add("free_bytes", status.freeBytes(), "Memory", words)
        .field("pool_bytes", status.poolBytes())
        .field("ram_bytes", status.ramBytes())
        .field("ram_of_host_build", hostBuild);
  }

  public void print(Io io) {
    io.result(json, text.toString());
  }

  static String kind(CardInfo.State state) {
    return switch (state) {
      case BLANK -> "blank: not yet personalised";
      case OPEN -> "open: answers any reader";
      case OPERATOR -> "operator card: answers only its gates, desks and holder";
    };
  }

  /** A constant as people read it, such as {@code transient-rsa-key}. */
  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
