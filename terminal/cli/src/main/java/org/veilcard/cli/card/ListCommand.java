package org.veilcard.cli.card;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.CardStatus;
import org.veilcard.card.StoredCredential;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.Attribute;
import org.veilcard.credentials.Capability;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List a card's credentials, tokens and prepared showings.")
final class ListCommand extends Subcommand {
  /** The digits of a type id that are shown, which is as many as the card's log keeps. */
  private static final int SHORT_ID = 16;

  @Option(
      names = "--values",
      description = "Also show the attributes' values, which takes the user PIN.")
  private boolean values;

  @Option(names = "--admin", description = "Use the admin PIN.")
  private boolean admin;

  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    try (Visit visit = access.visit(io())) {
      Card card = visit.card();
      Report report = new Report().identity(card.info());
      if (!Personalisation.isBlank(card)) {
        report.proofs(card.info());
      }
      if (visit.isStranger()) {
        io().note("Add --holder or --desk DIR to see what the card holds.");
      } else if (!Personalisation.isBlank(card)) {
        if (values) {
          visit.asUser();
        } else {
          visit.gainInspection(admin);
        }
        addStatus(report, card);
        addCredentials(report, card);
      }
      report.print(io());
    }
  }

  private static void addStatus(Report report, Card card) throws IOException {
    CardStatus status = card.status().value();
    String tries = "user %s, admin %s".formatted(status.userTries(), status.adminTries());
    report
        .memory(card, status)
        .add("pin_tries", status.userTries(), "PIN tries", tries)
        .field("admin_pin_tries", status.adminTries())
        .add("log", status.logOn(), "Log", status.logOn() ? "on" : "off")
        .field("loss_code_set", status.lossCodeSet());
  }

  private void addCredentials(Report report, Card card) throws IOException {
    List<Object> credentials = new ArrayList<>();
    for (StoredCredential credential : card.list().value()) {
      credentials.add(describe(report, card, credential));
    }
    if (credentials.isEmpty()) {
      report.line("\nNo credentials.");
    }
    report.field("credentials", credentials);
  }

  private Map<String, Object> describe(Report report, Card card, StoredCredential credential)
      throws IOException {
    List<String> attributes = credential.attributes().stream().map(Attribute::toString).toList();
    Map<String, Object> json =
        Text.object(
            "name", credential.name(),
            "scheme", credential.scheme().toString(),
            "type_id", credential.typeId(),
            "key_fingerprint", credential.keyFingerprint(),
            "attributes", attributes);
    report
        .line(
            "\n%s (%s, type %s)"
                .formatted(
                    Text.printable(credential.name()),
                    credential.scheme(),
                    credential.typeId().substring(0, SHORT_ID)))
        .line("  " + Text.list(attributes, ""));
    if (values) {
      Map<String, Object> held = card.values(credential).value();
      json.put("values", held);
      report.line("  " + Text.values(held, ""));
    }
    if (credential.scheme().has(Capability.TOKENS)) {
      json.put("tokens", credential.tokens());
      report.line("  " + Text.count(credential.tokens(), "token") + " left");
    }
    List<Object> shelves = new ArrayList<>();
    for (StoredCredential.Shelf shelf : credential.shelves()) {
      List<String> names = shelf.disclosed().stream().map(Attribute::name).toList();
      shelves.add(Text.object("disclosed", names, "count", shelf.count()));
      report.line(
          "  %s disclosing %s"
              .formatted(
                  Text.count(shelf.count(), "prepared showing"), Text.list(names, "nothing")));
    }
    json.put("prepared", shelves);
    return json;
  }
}
