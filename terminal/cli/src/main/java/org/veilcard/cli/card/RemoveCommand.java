package org.veilcard.cli.card;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.StoredCredential;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.credentials.Choices;
import org.veilcard.credentials.PublicIssuer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "remove",
    description = "Remove a credential, with its tokens and prepared showings.")
final class RemoveCommand extends Subcommand {
  /** Fewer digits could be a mistyped name that happens to start a type id. */
  private static final int MIN_ID_DIGITS = 8;

  @Parameters(
      arity = "0..1",
      paramLabel = "CREDENTIAL",
      description = "Its name or type id, as 'card list' gives them.")
  private @Nullable String name;

  @Option(names = "--issuer", paramLabel = "DIR", description = "Or the folder of its issuer.")
  private @Nullable Path issuer;

  @Mixin private AccessOptions access;

  @Override
  protected void run() throws IOException {
    String wanted = wanted();
    try (Visit visit = access.visit(io())) {
      Card card = visit.asAdmin();
      StoredCredential credential = find(card.list().value(), wanted);
      card.remove(credential.typeId());
      io().result(
              Text.object("removed", credential.name(), "type_id", credential.typeId()),
              "Removed '" + Text.printable(credential.name()) + "'.");
    }
  }

  private String wanted() {
    if (name != null && issuer == null) {
      return name.strip();
    }
    if (issuer != null && name == null) {
      return PublicIssuer.open(issuer).typeId();
    }
    throw Failure.usage("Name one credential: by its name, by its type id, or with --issuer DIR.");
  }

  private static StoredCredential find(List<StoredCredential> held, String wanted) {
    String id = wanted.toLowerCase(Locale.ROOT);
    List<StoredCredential> matches =
        held.stream()
            .filter(
                c ->
                    c.name().equals(wanted)
                        || (id.length() >= MIN_ID_DIGITS && c.typeId().startsWith(id)))
            .toList();
    if (matches.size() > 1) {
      throw Failure.usage(
          "Several credentials are called "
              + Choices.quote(wanted)
              + ". Give the type id from 'veilcard card list'.");
    }
    if (matches.isEmpty()) {
      List<String> names = held.stream().map(StoredCredential::name).toList();
      throw Failure.refused(
          "The card holds no such credential. It holds: " + Text.list(names, "none") + ".");
    }
    return matches.get(0);
  }
}
