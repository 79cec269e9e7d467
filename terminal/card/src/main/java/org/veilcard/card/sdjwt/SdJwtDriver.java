package org.veilcard.card.sdjwt;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.sdjwt.ClaimTree;
import org.veilcard.credentials.sdjwt.SdJwtIssuer;
import org.veilcard.credentials.sdjwt.SdJwtToken;
import org.veilcard.credentials.sdjwt.SdJwtVerifyingKey;
import org.veilcard.credentials.spi.Octets;

/** SD-JWT on the wire, for the types of Veilcard's own issuers. */
public final class SdJwtDriver implements CardDriver {
  /** For the service loader. */
  public SdJwtDriver() {}

  @Override
  public Set<Scheme> schemes() {
    return Set.of(Scheme.SD_JWT);
  }

  /** What the card must be told depends on the credentials' size, so {@link #receive} does this. */
  @Override
  public void load(IssuanceCommands card, IssuanceCommands.Opening opening, IssuanceTerms terms) {}

  @Override
  public void receive(
      IssuanceCommands card, IssuanceTerms terms, IssuerLink issuer, int count, Runnable stored)
      throws IOException {
    DocumentStore store = new DocumentStore(card.session());
    JsonNode opening = issuer.ask(SdJwtIssuer.BEGIN, Json.object());
    List<CardKey> keys = new ArrayList<>();
    List<SdJwtToken> tokens = new ArrayList<>();
    while (keys.size() < count) {
      CardKey key = store.newKey(Json.text(opening, "audience"), Json.text(opening, "nonce"));
      keys.add(key);
      tokens.add(
          SdJwtToken.parse(
              Json.text(
                  issuer.ask(SdJwtIssuer.SIGN, Json.object().put("proof", key.proof())),
                  "credential")));
    }
    store.store(
        card, terms.batch(), checkedDigest(terms.issuer(), keys, tokens), keys, tokens, stored);
  }

  /** Checks a batch of a known type, and returns the digest of its values. */
  public static byte[] checkedDigest(
      PublicIssuer issuer, List<CardKey> keys, List<SdJwtToken> tokens) {
    Set<String> digests = new HashSet<>();
    for (int i = 0; i < tokens.size(); i++) {
      FieldWriter values = new FieldWriter();
      SdJwtVerifyingKey.of(issuer)
          .checkIssued(tokens.get(i), keys.get(i).key())
          .values()
          .forEach(values::lv);
      digests.add(HexFormat.of().formatHex(Octets.sha256(values.toBytes())));
    }
    if (digests.size() != 1) {
      throw new RefusedException("The credentials of the batch do not all have the same values");
    }
    return HexFormat.of().parseHex(digests.iterator().next());
  }

  @Override
  public Answer show(CardSession session, Request request, byte[] nonce) throws IOException {
    Set<Integer> positions =
        request.clauses().only().disclosed().stream()
            .map(index -> index - 1)
            .collect(Collectors.toSet());
    SdJwtToken shown =
        new DocumentStore(session)
            .present(
                ShowCommands.typeId(request),
                positions,
                SdJwtVerifyingKey.audience(request.context()),
                HexFormat.of().formatHex(nonce));
    return new Answer(
        Proof.of(
            request, nonce, Json.object().put(SdJwtVerifyingKey.PRESENTATION, shown.toString())),
        false);
  }

  @Override
  public byte[] challengeData(byte[] context, byte[] nonce) {
    throw notAtGates();
  }

  @Override
  public Answer readAnswer(Request request, byte[] nonce, FieldReader reply) {
    throw notAtGates();
  }

  @Override
  public Optional<Map<String, Object>> documentValues(CardSession session, byte[] typeId)
      throws IOException {
    Map<String, Object> values = new LinkedHashMap<>();
    for (ClaimTree.Leaf leaf : ClaimTree.held(new DocumentStore(session).read(typeId))) {
      if (!leaf.needs().isEmpty()) {
        values.put(leaf.name(), leaf.plainValue());
      }
    }
    return Optional.of(values);
  }

  private static BadInputException notAtGates() {
    return new BadInputException(
        "Gates never take an SD-JWT, since its issuer can recognise it. Use bbs");
  }
}
