package org.veilcard.card.spi;

import org.veilcard.card.wire.Commands;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.card.wire.WireCommand;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.TypeDefinition;

/** Builds SHOW for a plain request in any scheme, and reads its reply. Does no I/O. */
public final class ShowCommands {
  private ShowCommands() {}

  /** The id of the type that a request asks for. */
  public static byte[] typeId(Request request) {
    return request.issuer().definition().typeId();
  }

  /** The mask of the attributes that a request discloses. */
  public static int mask(Request request) {
    return TypeDefinition.mask(request.clauses().only().disclosed());
  }

  /** SHOW, for a request and a nonce. */
  public static WireCommand showCommand(Request request, byte[] nonce) {
    byte[] challenge = scheme(request).challengeData(request.context(), nonce);
    return Commands.show(typeId(request), mask(request), challenge);
  }

  /** Reads a whole reply to SHOW. */
  public static Answer readAnswer(Request request, byte[] nonce, FieldReader reply)
      throws MalformedReplyException {
    try {
      Answer answer = scheme(request).readAnswer(request, nonce, reply);
      reply.end();
      return answer;
    } catch (BadInputException e) {
      throw reply.fault("is malformed. " + e.getMessage());
    }
  }

  /** Returns the request, if gates and prepared showings can take it. */
  public static Request requirePlain(Request request) {
    if (!request.isPlain()) {
      throw new BadInputException(
          "Prepared showings and gates take one credential with a disclosure set, and no more."
              + (request.allowRevoked().isPlain() ? " They cannot check revocation." : ""));
    }
    return request;
  }

  private static CardDriver scheme(Request request) {
    return CardDriver.of(request.issuer().scheme());
  }
}
