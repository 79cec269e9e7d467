package org.veilcard.cli.remote;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.cli.common.AccessOptions;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.cli.common.Visit;
import org.veilcard.hosting.Tls;
import org.veilcard.server.wallet.CardWallet;
import org.veilcard.server.wallet.WalletUser;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The card as a wallet. */
@Command(
    name = "wallet",
    description = "Take a server's offer onto a card, or answer its request.",
    subcommands = {WalletCommand.Accept.class, WalletCommand.Present.class})
public final class WalletCommand {
  /** What both commands share: the link, the card, and the person who must agree. */
  abstract static class Flow extends Subcommand implements WalletUser {
    @Parameters(paramLabel = "URL", description = "The link, in quotes.")
    String link;

    @Option(names = "--yes", description = "Agree without being asked.")
    private boolean yes;

    @Option(
        names = "--trust",
        paramLabel = "PEM",
        description = "Trust this certificate for https, and no other.")
    private @Nullable Path certificate;

    @Mixin private AccessOptions access;

    private @Nullable Visit visit;

    abstract void run(CardWallet wallet) throws IOException;

    @Override
    protected final void run() throws IOException {
      try {
        run(
            certificate == null
                ? new CardWallet()
                : new CardWallet(Tls.trusting(Tls.certificatesOnly(certificate))));
      } finally {
        if (visit != null) {
          visit.close();
        }
      }
    }

    @Override
    public Card card() throws IOException {
      visit = access.visit(io());
      return visit.toIssueAsUser();
    }

    @Override
    public boolean agrees(String question, List<String> details) throws IOException {
      io().note(Text.printable(question));
      details.forEach(line -> io().note("  " + Text.printable(line)));
      return yes || io().agrees("Do you agree?", "--yes");
    }

    @Override
    public int chooses(String question, List<String> options) throws IOException {
      if (yes || !io().keyboard().attended()) {
        throw Failure.usage(question + " Run this at a terminal, without --yes, to choose one.");
      }
      io().note(Text.printable(question));
      List<String> numbers = new ArrayList<>();
      for (String option : options) {
        numbers.add(Integer.toString(numbers.size() + 1));
        io().note("  " + numbers.size() + ". " + Text.printable(option));
      }
      int chosen = numbers.indexOf(io().keyboard().ask("Its number: ", false).strip());
      if (chosen < 0) {
        throw Failure.refused("You chose none, so nothing was shown.");
      }
      return chosen;
    }

    @Override
    public String transactionCode() throws IOException {
      Optional<String> given = io().variable(CODE_VARIABLE);
      if (given.isEmpty() && !io().keyboard().attended()) {
        throw Failure.usage(
            "The offer needs its transaction code. Put it in " + CODE_VARIABLE + ".");
      }
      return given.isPresent()
          ? given.get()
          : io().keyboard().ask("Transaction code: ", false).strip();
    }
  }

  private static final String CODE_VARIABLE = "VEILCARD_TX_CODE";

  @Command(
      name = "accept",
      description =
          "Take an offer onto a card. A transaction code comes from a prompt, or from "
              + CODE_VARIABLE
              + ".",
      footer = "%nExample: veilcard wallet accept 'openid-credential-offer://?...' --card my.card")
  static final class Accept extends Flow {
    @Option(
        names = "--tokens",
        paramLabel = "N",
        description = "How many SD-JWTs to ask for; each is shown once (${DEFAULT-VALUE}).")
    private int tokens = CardWallet.DEFAULT_TOKENS;

    @Override
    void run(CardWallet wallet) throws IOException {
      Map<String, Integer> stored = wallet.accept(link, this, tokens);
      StringBuilder text = new StringBuilder();
      stored.forEach(
          (type, count) ->
              text.append(
                  "Stored %s of '%s'.\n"
                      .formatted(Text.count(count, "credential"), Text.printable(type))));
      io().result(Map.of("stored", stored), text.toString());
    }
  }

  @Command(
      name = "present",
      description = "Answer a verifier's request from a card.",
      footer = "%nExample: veilcard wallet present 'openid4vp://?...' --card my.card")
  static final class Present extends Flow {
    @Override
    void run(CardWallet wallet) throws IOException {
      CardWallet.Presented done = wallet.present(link, this);
      Map<String, Object> json = Text.object("verifier", done.verifier(), "told", done.told());
      done.next().ifPresent(next -> json.put("redirect_uri", next));
      io().result(
              json,
              done.verifier()
                  + " has taken the presentation."
                  + done.next()
                      .map(next -> "\nIt asks you to go on at " + Text.printable(next))
                      .orElse(""));
    }
  }
}
