package org.veilcard.card.bbs;

import static org.veilcard.credentials.bbs.curve.Bls12381.SCALAR_BYTES;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.spi.CardDriver;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.spi.ShowCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.IssuanceTerms;
import org.veilcard.credentials.IssuerLink;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.bbs.BbsMessages;
import org.veilcard.credentials.bbs.BbsMessages.Delivery;
import org.veilcard.credentials.bbs.BbsVerifyingKey;
import org.veilcard.credentials.bbs.SecretCommitment;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.credentials.spi.Octets;

/** BBS on the wire: docs/protocol-bbs.md. */
public final class BbsDriver implements CardDriver {
  /** The most bytes of a presentation header that a card takes. */
  public static final int LONGEST_HEADER = 216;

  private static final int COMMIT = 0;
  private static final int ACCEPT = 1;

  /**
   * What a reply holds after its form byte.
   *
   * @param responses without those for hidden attributes
   */
  private record Shape(int challengeBytes, int points, int responses) {
    static final Shape DRAFT = new Shape(Bls12381.WIDE_BYTES, 3, 4);
    static final Shape PASS = new Shape(SCALAR_BYTES - 1, 2, 2);
  }

  /** For the service loader. */
  public BbsDriver() {}

  @Override
  public Set<Scheme> schemes() {
    return Set.of(Scheme.BBS);
  }

  @Override
  public void receive(
      IssuanceCommands card, IssuanceTerms terms, IssuerLink issuer, int count, Runnable stored)
      throws IOException {
    terms.issuer().checkKey();
    JsonNode message = Json.object();
    if (!terms.issuer().type().isPass()) {
      JsonNode opening = issuer.ask(BbsMessages.BEGIN, Json.object());
      byte[] nonce =
          RefusedException.ifMalformed("issuer's nonce", () -> BbsMessages.nonce(opening));
      message = BbsMessages.ofCommitment(commit(card, nonce));
    }
    JsonNode answer = issuer.ask(BbsMessages.SIGN, message);
    Delivery delivery =
        RefusedException.ifMalformed("issuer's signature", () -> Delivery.fromJson(answer));
    card.step(ACCEPT, acceptData(delivery)).end();
    stored.run();
  }

  /** Step 0: has the card draw its secret and commit to it. */
  public SecretCommitment commit(IssuanceCommands card, byte[] nonce) throws IOException {
    FieldReader in = card.step(COMMIT, nonce);
    try {
      return SecretCommitment.decode(in.rest());
    } catch (BadInputException e) {
      throw in.fault("is malformed. " + e.getMessage());
    }
  }

  /** The data of step 1, in which the card checks the signature and stores the credential. */
  public byte[] acceptData(Delivery delivery) {
    return new FieldWriter()
        .bytes(delivery.signature().a().coordinates())
        .number(delivery.signature().e(), SCALAR_BYTES)
        .bytes(delivery.keyProof().encode())
        .toBytes();
  }

  @Override
  public byte[] challengeData(byte[] context, byte[] nonce) {
    return new FieldWriter().lv(Octets.join(context, nonce)).toBytes();
  }

  @Override
  public Answer readAnswer(Request request, byte[] nonce, FieldReader in)
      throws MalformedReplyException {
    int form = in.u8();
    JsonNode entry = readEntry(request, Octets.join(request.context(), nonce), form, in);
    return new Answer(Proof.of(request, nonce, entry), (form & Answer.PREPARED) != 0);
  }

  /**
   * Has the card show a request under any presentation header, and returns the entry for {@link
   * BbsVerifyingKey#verify}.
   */
  public JsonNode present(CardSession session, Request request, byte[] presentationHeader)
      throws IOException {
    if (presentationHeader.length < 1 || presentationHeader.length > LONGEST_HEADER) {
      throw new BadInputException(
          "A card takes a presentation header of 1 to %d bytes, not %d"
              .formatted(LONGEST_HEADER, presentationHeader.length));
    }
    byte[] data = new FieldWriter().lv(presentationHeader).toBytes();
    FieldReader in =
        session.read(
            Commands.show(ShowCommands.typeId(request), ShowCommands.mask(request), data),
            "reply to SHOW");
    JsonNode entry = readEntry(request, presentationHeader, in.u8(), in);
    in.end();
    return entry;
  }

  private static JsonNode readEntry(
      Request request, byte[] presentationHeader, int form, FieldReader in)
      throws MalformedReplyException {
    Shape shape = request.issuer().type().isPass() ? Shape.PASS : Shape.DRAFT;
    BigInteger challenge = in.number(shape.challengeBytes);
    FieldWriter proof = new FieldWriter().bytes(in.bytes(shape.points * G1Point.BYTES));
    BbsOffsets offsets = new BbsOffsets(challenge);
    for (int left = shape.responses + request.hidden().size(); left > 0; left--) {
      BigInteger sent = in.number(SCALAR_BYTES);
      proof.number((form & Answer.OFFSETS) == 0 ? sent : offsets.response(sent), SCALAR_BYTES);
    }
    proof.bytes(Bls12381.encodeScalar(challenge));

    Map<Integer, byte[]> values = new TreeMap<>();
    for (int index : request.clauses().only().disclosed()) {
      values.put(index, in.lv());
    }
    return BbsVerifyingKey.of(request.issuer()).entry(proof.toBytes(), presentationHeader, values);
  }
}
