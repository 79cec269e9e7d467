package org.veilcard.server.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.server.format.Binding;
import org.veilcard.server.format.Candidate;
import org.veilcard.server.format.Holdings;
import org.veilcard.server.format.Origins;
import org.veilcard.server.format.WireFormat;

/** A proof file as the presentation. It serves every request, so it is registered last. */
public final class MessageFormat implements WireFormat {
  private static final int NONCE_BYTES = 16;

  /** For the service loader. */
  public MessageFormat() {}

  @Override
  public String name() {
    return "veilcard+json";
  }

  @Override
  public boolean carries(Request request) {
    return true;
  }

  @Override
  public Disclosure verify(
      Request request, JsonNode presentation, Binding binding, Verifier verifier) {
    Proof proof = Proof.fromJson(presentation.toString());
    if (!Arrays.equals(proof.nonce(), nonce(binding))) {
      throw new RefusedException("The proof was made for another verifier or nonce");
    }
    return verifier.accept(request, proof);
  }

  @Override
  public Optional<Candidate> match(JsonNode query, Holdings wallet) throws IOException {
    Request request =
        Request.fromJson(wallet.fetch(Json.text(Json.field(query, "meta"), REQUEST_URI)));
    Origins.requireOwnPseudonym(request, wallet.verifier());
    return Candidate.of(
        request,
        wallet,
        binding -> {
          wallet.card().updateWitnesses(request);
          return Json.parse(
              wallet.card().prove(Challenge.of(request, nonce(binding))).value().toJson());
        });
  }

  /** The audience is in the card's nonce, so that a verifier cannot pass a proof on to another. */
  public static byte[] nonce(Binding binding) {
    return Arrays.copyOf(
        Octets.sha256(
            Octets.sha256(binding.audience().getBytes(UTF_8)), binding.nonce().getBytes(UTF_8)),
        NONCE_BYTES);
  }
}
