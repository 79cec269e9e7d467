package org.veilcard.card.sdjwt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.veilcard.card.spi.CardSession;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.FieldWriter;
import org.veilcard.card.wire.Instruction;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.sdjwt.Es256Key;
import org.veilcard.credentials.sdjwt.KeyProofJwt;
import org.veilcard.credentials.sdjwt.SdJwtProvider;
import org.veilcard.credentials.sdjwt.SdJwtToken;
import org.veilcard.credentials.spi.Octets;

/** SD-JWTs on a card, whoever issued them: makes their keys, stores, reads and presents them. */
public final class DocumentStore {
  // P2 of DOCUMENT.
  private static final int NEW_KEY = 0;
  private static final int PROVE_KEY = 1;
  private static final int READ = 2;

  private static final int HANDLE_BYTES = 32;
  private static final int POINT_BYTES = 65;
  private static final int PAGE = 256;
  private static final int MOST_PAGES = 100;
  private static final int DIGEST_BYTES = 7;

  /** The length of a JWK thumbprint URI. */
  private static final int ISSUER_ID_BYTES = 88;

  /** What a command has left after the type id, the mask and the choice of disclosures. */
  private static final int MOST_CLAIM_BYTES =
      WireCommand.MAX_DATA - Octets.HASH_LENGTH - Short.BYTES - Long.BYTES;

  private final CardSession session;

  /** Works through a session, with the access that it has. */
  public DocumentStore(CardSession session) {
    this.session = session;
  }

  /** Has the card make a key, and prove it to an issuer. Needs the user PIN or a desk. */
  public CardKey newKey(String audience, String nonce) throws IOException {
    FieldReader in = session.read(Instruction.DOCUMENT.with(NEW_KEY), "new key");
    byte[] handle = in.bytes(HANDLE_BYTES);
    byte[] point = in.bytes(POINT_BYTES);
    in.end();
    try {
      Es256Key key = Es256Key.ofPoint(point);
      String input = new KeyProofJwt(key, nonce).signingInput(audience, Instant.now());
      byte[] signature =
          session.call(Instruction.DOCUMENT.with(PROVE_KEY, Octets.sha256(input.getBytes(UTF_8))));
      return new CardKey(handle, key, Es256Key.completeJwt(input, signature));
    } catch (BadInputException e) {
      throw in.fault("is malformed. " + e.getMessage());
    }
  }

  /**
   * Stores credentials, each with the key in the same place. Needs the user PIN or a desk.
   *
   * @param card an issuance of their type, which has not begun
   * @param digest equal for batches with equal claims, which add up; any other batch replaces them
   * @param stored to be called each time that the card has stored one
   */
  public void store(
      IssuanceCommands card,
      long batch,
      byte[] digest,
      List<CardKey> keys,
      List<SdJwtToken> tokens,
      Runnable stored)
      throws IOException {
    List<byte[]> records =
        IntStream.range(0, tokens.size())
            .mapToObj(i -> record(keys.get(i), tokens.get(i)))
            .toList();
    int longest =
        IntStream.range(0, tokens.size())
            .map(i -> records.get(i).length + roomForIssuerId(tokens.get(i)))
            .max()
            .orElseThrow();
    int pages = (longest + PAGE - 1) / PAGE;
    if (pages > MOST_PAGES) {
      throw new BadInputException(
          "A card takes an SD-JWT of up to " + MOST_PAGES * PAGE + " bytes");
    }
    card.load(
        card.begin(batch),
        List.of(Octets.join(new byte[] {(byte) (pages - 1)}, Arrays.copyOf(digest, DIGEST_BYTES))));
    for (byte[] record : records) {
      byte[] padded = Arrays.copyOf(record, pages * PAGE);
      for (int page = 0; page < pages; page++) {
        card.step(page + 1, Arrays.copyOfRange(padded, page * PAGE, (page + 1) * PAGE)).end();
      }
      stored.run();
    }
  }

  /**
   * Returns the credential that would be shown next, with all its disclosures. Needs the user PIN.
   */
  public SdJwtToken read(byte[] typeId) throws IOException {
    FieldReader in = session.read(Instruction.DOCUMENT.with(READ, typeId), "SD-JWT");
    try {
      return SdJwtToken.parse(new String(in.rest(), UTF_8));
    } catch (BadInputException e) {
      throw in.fault("is malformed");
    }
  }

  /** Spends a credential on a presentation of the disclosures at these positions, from 0. */
  public SdJwtToken present(byte[] typeId, Set<Integer> disclosures, String audience, String nonce)
      throws IOException {
    byte[] claims = bindingClaims(audience, nonce);
    byte[] challenge = Octets.join(TypeDefinition.choice(disclosures), claims);
    FieldReader in = session.read(Commands.show(typeId, 0, challenge), "presentation");
    byte[] signature = in.lv();
    try {
      return SdJwtToken.parse(new String(in.rest(), UTF_8))
          .boundByCard(new String(claims, UTF_8), signature);
    } catch (BadInputException e) {
      throw in.fault("is malformed. " + e.getMessage());
    }
  }

  /**
   * Returns the key-binding JWT's claims without their closing brace, as the card adds the last.
   */
  private static byte[] bindingClaims(String audience, String nonce) {
    byte[] json =
        Json.object()
            .put("iat", Instant.now().getEpochSecond())
            .put("aud", audience)
            .put("nonce", nonce)
            .toString()
            .getBytes(UTF_8);
    if (json.length - 1 > MOST_CLAIM_BYTES) {
      throw new BadInputException(
          "The verifier's name and nonce are %d bytes too long for the card"
              .formatted(json.length - 1 - MOST_CLAIM_BYTES));
    }
    return Arrays.copyOf(json, json.length - 1);
  }

  /**
   * Batches add up only if their tokens have equally many pages. So the size must not depend on the
   * name under which their issuer signed, which is its key's at a desk and its address on a server.
   */
  private static int roomForIssuerId(SdJwtToken token) {
    int length = token.signedClaims().path("iss").asText().length();
    return token.growthBy(Math.max(0, ISSUER_ID_BYTES - length));
  }

  private static byte[] record(CardKey key, SdJwtToken token) {
    List<String> parts = Pattern.compile("(?<=~)").splitAsStream(token.toString()).toList();
    if (parts.size() - 1 > SdJwtProvider.MOST_CLAIMS) {
      throw new BadInputException(
          "A card takes up to "
              + SdJwtProvider.MOST_CLAIMS
              + " disclosures, not "
              + (parts.size() - 1));
    }
    FieldWriter record = new FieldWriter().bytes(key.handle());
    for (String part : parts) {
      record.number(part.length(), Short.BYTES).bytes(part.getBytes(UTF_8));
    }
    return record.toBytes();
  }
}
