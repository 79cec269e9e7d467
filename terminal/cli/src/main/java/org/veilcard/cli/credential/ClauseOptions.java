package org.veilcard.cli.credential;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilcard.cli.common.EncodingOption;
import org.veilcard.cli.common.Failure;
import org.veilcard.cli.common.Issuers;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.Clauses;
import org.veilcard.credentials.PublicInspector;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what a showing proves about its credentials, or else a policy file. */
final class ClauseOptions {
  @Mixin private EncodingOption encoding = new EncodingOption();

  @Option(
      names = "--disclose",
      split = ",",
      paramLabel = "NAME",
      description = "The attributes to disclose, as TYPE.NAME where two credentials share a name.")
  private @Nullable List<String> disclosed;

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description = "A condition on a hidden attribute, such as 'born<=2008-12-25'.")
  private List<String> conditions = List.of();

  @Option(
      names = "--pseudonym",
      paramLabel = "SCOPE",
      description = "The card's pseudonym for this scope.")
  private @Nullable String scope;

  @Option(
      names = "--unrevoked",
      description = "Insist that a credential is revocable. One that is, is checked anyway.")
  private boolean unrevoked;

  @Option(names = "--allow-revoked", description = "Do not check revocable credentials.")
  private boolean allowRevoked;

  @Option(
      names = "--inspect",
      split = ",",
      paramLabel = "NAME",
      description = "Hidden attributes to encrypt to --inspector, for --purpose.")
  private List<String> inspected = List.of();

  @Option(
      names = "--inspector",
      paramLabel = "DIR",
      description = "The inspector folder, or its public half.")
  private @Nullable Path inspector;

  @Option(
      names = "--purpose",
      paramLabel = "TEXT",
      description = "When the inspector may open them. The proof binds it.")
  private @Nullable String purpose;

  @Option(
      names = "--commit",
      split = ",",
      paramLabel = "NAME",
      description = "Hidden attributes to give U-Prove commitments to, which nobody can open.")
  private List<String> committed = List.of();

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "The whole request as a file, in place of these options.")
  private @Nullable Path policy;

  /** Whether no option asks for anything beyond the credentials and their revocation status. */
  boolean isBare() {
    return policy == null && !hasClauses();
  }

  /** Sets the inspector that {@code --inspect} means when {@code --inspector} is not given. */
  void assumeInspector(Path folder) {
    if (inspector == null && !inspected.isEmpty()) {
      inspector = folder;
    }
  }

  /**
   * The request, unless neither a credential nor anything else is asked for.
   *
   * @param option the name of the option that gave the issuers' folders
   */
  Optional<Request> request(List<Path> folders, String option) {
    if (policy != null) {
      if (!folders.isEmpty() || hasClauses() || unrevoked || allowRevoked) {
        throw Failure.usage(
            "--policy is the whole request. Move %s and the other options into it, or leave it out."
                .formatted(option));
      }
      return Optional.of(Request.read(policy, encoding()));
    }
    if (!folders.isEmpty()) {
      List<PublicIssuer> issuers = folders.stream().map(PublicIssuer::open).toList();
      return Optional.of(request(issuers));
    }
    if (hasAttributeClauses() || unrevoked || allowRevoked) {
      throw Failure.usage("These options are about a credential. Name it with " + option + " DIR.");
    }
    return Optional.ofNullable(scope).map(Request::ofPseudonym);
  }

  private Request request(List<PublicIssuer> issuers) {
    Request request = checked(disclosed == null ? bare(issuers) : disclosing(issuers, disclosed));
    for (String condition : conditions) {
      request = request.where(condition);
    }
    for (String attribute : committed) {
      request = request.commit(attribute);
    }
    return inspected(scope == null ? request : request.pseudonym(scope));
  }

  /** Leaves revocation to {@link #checked}, as its limit must not bind --allow-revoked. */
  private static Request bare(List<PublicIssuer> issuers) {
    return issuers.stream()
        .map(issuer -> Request.of(issuer, Issuers.leastDisclosed(issuer)).allowRevoked())
        .reduce(Request::and)
        .orElseThrow();
  }

  private static Request disclosing(List<PublicIssuer> issuers, List<String> names) {
    Clauses all = bare(issuers).clauses();
    List<AttributeRef> fields =
        names.stream().filter(name -> !name.isBlank()).map(all::field).toList();
    return issuers.stream()
        .map(
            issuer ->
                Request.of(
                        issuer,
                        fields.stream()
                            .filter(field -> field.issuer().equals(issuer))
                            .map(field -> field.attribute().name())
                            .toList())
                    .allowRevoked())
        .reduce(Request::and)
        .orElseThrow();
  }

  private Request checked(Request request) {
    if (unrevoked && allowRevoked) {
      throw Failure.usage("Choose one of --unrevoked and --allow-revoked.");
    }
    boolean revocable = request.issuers().stream().anyMatch(each -> each.type().isRevocable());
    return unrevoked || (revocable && !allowRevoked) ? request.unrevoked() : request;
  }

  private Request inspected(Request request) {
    if (inspected.isEmpty() && inspector == null && purpose == null) {
      return request;
    }
    if (inspected.isEmpty() || inspector == null || purpose == null) {
      throw Failure.usage(
          "An inspection needs all of --inspect NAME, --inspector DIR and --purpose TEXT.");
    }
    PublicInspector key = PublicInspector.open(inspector);
    Request result = request;
    for (String attribute : inspected) {
      result = result.inspect(attribute, key, purpose);
    }
    return result;
  }

  private boolean hasClauses() {
    return scope != null || hasAttributeClauses();
  }

  private boolean hasAttributeClauses() {
    return disclosed != null
        || !conditions.isEmpty()
        || !committed.isEmpty()
        || !inspected.isEmpty()
        || inspector != null
        || purpose != null;
  }

  /** Of the policy, and of a proof that the command reads. */
  Charset encoding() {
    return encoding.charset();
  }
}
