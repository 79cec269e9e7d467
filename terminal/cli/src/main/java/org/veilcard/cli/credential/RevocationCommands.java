package org.veilcard.cli.credential;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.veilcard.cli.common.Subcommand;
import org.veilcard.cli.common.Text;
import org.veilcard.credentials.Issuer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The issuer's side of revocation. */
final class RevocationCommands {
  private RevocationCommands() {}

  @Command(
      name = "revoke",
      description = "Revoke a credential for good. Then publish the issuer again.",
      footer = "%nExample: veilcard issuer revoke pass member-17")
  static final class Revoke extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The issuer folder.")
    private Path folder;

    @Parameters(
        index = "1",
        paramLabel = "REFERENCE",
        description = "What 'issue' printed, or was given with --reference.")
    private String reference;

    @Override
    protected void run() {
      Issuer issuer = Issuer.open(folder);
      boolean changed = issuer.revoke(reference);
      int revocations = issuer.publicHalf().revocations();
      io().result(
              Text.object("reference", reference, "changed", changed, "revocations", revocations),
              (changed ? "Revoked '%s'.\n" : "'%s' was already revoked.\n")
                      .formatted(Text.printable(reference))
                  + "Verifiers accept it until they have the update: run 'veilcard issuer publish'.");
    }
  }

  @Command(
      name = "references",
      description = "List the references given out, also to issuances that then failed.")
  static final class References extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The issuer folder.")
    private Path folder;

    @Override
    protected void run() {
      Map<String, Boolean> references = Issuer.open(folder).references();
      StringBuilder text = new StringBuilder(references.isEmpty() ? "Nothing is issued yet." : "");
      references.forEach(
          (reference, revoked) ->
              text.append(Text.row(revoked ? "revoked" : "unrevoked", Text.printable(reference))));
      List<Map<String, Object>> json =
          references.entrySet().stream()
              .map(each -> Text.object("reference", each.getKey(), "revoked", each.getValue()))
              .toList();
      io().result(json, text.toString());
    }
  }
}
