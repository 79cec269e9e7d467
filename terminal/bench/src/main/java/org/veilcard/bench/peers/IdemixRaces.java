package org.veilcard.bench.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.veilcard.bench.timing.Workload;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.idemix.Commitment;
import org.veilcard.credentials.idemix.CredentialSigner;
import org.veilcard.credentials.idemix.IdemixHolder;
import org.veilcard.credentials.idemix.IdemixSigningKey;
import org.veilcard.credentials.spi.Octets;

/** Our Idemix verifier and issuer against gabi's, under one loaded key, from JSON. */
final class IdemixRaces {
  private static final int ATTRIBUTES = 10;

  private final Workload workload;
  private final IdemixSigningKey key;
  private final IdemixHolder holder;
  private final List<byte[]> values;
  private final PeerProgram gabi;

  IdemixRaces(Scheme scheme, PeerProgram gabi) {
    this.gabi = gabi;
    workload = Workload.of(scheme, ATTRIBUTES, List.of(), List.of());
    key = (IdemixSigningKey) workload.issuer().signingKey();
    holder = new IdemixHolder(key.verifyingKey().numbers());
    values = AttributeValues.encode(scheme, workload.issuer().type(), workload.values());
    gabi.call(
        Json.object()
            .put("op", "load")
            .put("public_key", key.verifyingKey().xml())
            .put("private_key", key.xml()));
  }

  Race verifying() {
    Request asked = workload.request(ATTRIBUTES / 2);
    byte[] nonce = new Verifier().challenge(asked).nonce();
    CredentialSigner signer = key.begin(values);
    IdemixHolder.Pending pending = commit(signer);
    List<BigInteger> attributes = values.stream().map(Octets::number).toList();
    IdemixHolder.Signed signed =
        holder.accept(
            pending,
            Octets.number(signer.context()),
            attributes,
            signer.sign(pending.commitment()));
    ObjectNode proof =
        holder
            .prove(
                signed,
                attributes,
                asked.clauses().only().disclosed(),
                Octets.number(asked.context()),
                Octets.number(nonce))
            .toJson();

    String file = Proof.of(asked, nonce, proof).toJson();
    ObjectNode theirs = request("verify", asked.context(), nonce);
    theirs.putArray("message").add(proof);
    Race.require(gabi.call(theirs).asBoolean());
    return Race.run(
        workload.scheme() + ", verify, 10 claims",
        Contender.ours("Veilcard", () -> Verifier.verifySaved(asked, Proof.fromJson(file))),
        gabi.contender(theirs),
        OptionalDouble.of(1));
  }

  /** Checking a holder's commitment, and signing it. */
  Race issuing() {
    IntFunction<Runnable> ours =
        count -> {
          List<Runnable> work = new ArrayList<>();
          while (work.size() < count) {
            CredentialSigner signer = key.begin(values);
            JsonNode commitment = commit(signer).commitment().toJson();
            work.add(() -> signer.sign(Commitment.fromJson(commitment)).toJson());
          }
          return () -> work.forEach(Runnable::run);
        };
    CredentialSigner sample = key.begin(values);
    ObjectNode theirs = request("issue", sample.context(), sample.nonce());
    theirs.set("message", commit(sample).commitment().toJson());
    ArrayNode attributes = theirs.putArray("attributes");
    values.forEach(value -> attributes.add(Json.base64(Octets.number(value))));
    return Race.run(
        workload.scheme() + ", issue, 10 claims",
        new Contender("Veilcard", ProcessHandle.current(), ours),
        gabi.contender(theirs),
        OptionalDouble.empty());
  }

  private IdemixHolder.Pending commit(CredentialSigner signer) {
    return holder.commit(Octets.number(signer.context()), Octets.number(signer.nonce()));
  }

  private static ObjectNode request(String op, byte[] context, byte[] nonce) {
    return Json.object()
        .put("op", op)
        .put("context", Json.base64(Octets.number(context)))
        .put("nonce", Json.base64(Octets.number(nonce)));
  }
}
