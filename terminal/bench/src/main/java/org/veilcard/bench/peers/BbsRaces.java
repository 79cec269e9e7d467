package org.veilcard.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.bbs.BbsDomain;
import org.veilcard.credentials.bbs.BbsProof;
import org.veilcard.credentials.bbs.BbsPublicKey;
import org.veilcard.credentials.bbs.BbsSecretKey;
import org.veilcard.credentials.bbs.BbsSignature;
import org.veilcard.credentials.bbs.BbsSuite;

/**
 * The draft's Sign, ProofGen and ProofVerify against zkryptium's. Both sides start from the bytes
 * of keys and messages, and end in bytes. Ours keeps the suite's generators between calls.
 */
final class BbsRaces {
  private static final OptionalDouble TARGET = OptionalDouble.of(3);
  private static final HexFormat HEX = HexFormat.of();
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final byte[] HEADER = "a credential type".getBytes(UTF_8);
  private static final byte[] NONCE = "a verifier's nonce".getBytes(UTF_8);

  private final byte[] secretKey = BbsSecretKey.generate(RANDOM).encode();
  private final byte[] publicKey = BbsSecretKey.decode(secretKey).publicKey().encode();
  private final List<byte[]> messages;
  private final Map<Integer, byte[]> disclosed = new TreeMap<>();

  BbsRaces(int claims) {
    messages = IntStream.range(0, claims).mapToObj(i -> ("claim " + i).getBytes(UTF_8)).toList();
    IntStream.range(0, claims / 2).forEach(i -> disclosed.put(2 * i, messages.get(2 * i)));
  }

  List<Race> against(PeerProgram peer) {
    byte[] signature = sign();
    byte[] proof = prove(signature);
    ObjectNode signing = request("sign").put("secret_key", HEX.formatHex(secretKey));
    ObjectNode proving = request("prove").put("signature", HEX.formatHex(signature));
    ObjectNode verifying = request("verify").put("proof", HEX.formatHex(proof));
    verifying.remove("messages");
    Race.require(peer.call(signing).asText().equals(HEX.formatHex(signature)));
    Race.require(verify(HEX.parseHex(peer.call(proving).asText())));
    Race.require(peer.call(verifying).asBoolean());
    return List.of(
        race("sign", this::sign, peer.contender(signing)),
        race("prove", () -> prove(signature), peer.contender(proving)),
        race("verify", () -> Race.require(verify(proof)), peer.contender(verifying)));
  }

  private Race race(String verb, Runnable ours, Contender other) {
    String work = "BBS, " + verb + ", " + messages.size() + " claims";
    return Race.run(work, Contender.ours("Veilcard", ours), other, TARGET);
  }

  private byte[] sign() {
    return BbsSignature.sign(
            BbsSecretKey.decode(secretKey), domain(), BbsSuite.messageScalars(messages))
        .encode();
  }

  private byte[] prove(byte[] signature) {
    return BbsProof.generate(
            domain(),
            BbsSignature.decode(signature),
            BbsSuite.messageScalars(messages),
            disclosed.keySet(),
            NONCE,
            RANDOM)
        .encode();
  }

  private boolean verify(byte[] proof) {
    Map<Integer, BigInteger> scalars = new HashMap<>();
    disclosed.forEach((index, message) -> scalars.put(index, BbsSuite.messageScalar(message)));
    return BbsProof.decode(proof).isValid(domain(), scalars, NONCE);
  }

  private BbsDomain domain() {
    return new BbsDomain(BbsPublicKey.decode(publicKey), HEADER, messages.size());
  }

  private ObjectNode request(String op) {
    ObjectNode request =
        Json.object()
            .put("op", op)
            .put("public_key", HEX.formatHex(publicKey))
            .put("header", HEX.formatHex(HEADER))
            .put("presentation_header", HEX.formatHex(NONCE));
    ArrayNode all = request.putArray("messages");
    messages.forEach(message -> all.add(HEX.formatHex(message)));
    ObjectNode shown = request.putObject("disclosed");
    disclosed.forEach((index, message) -> shown.put(index.toString(), HEX.formatHex(message)));
    return request;
  }
}
