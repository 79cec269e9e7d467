package org.veilcard.mechanisms;

import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bouncycastle.util.encoders.Hex;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.bbs.curve.G1Point;
import org.veilcard.mechanisms.idemix.ClMechanism;
import org.veilcard.mechanisms.spi.CborCodec;
import org.veilcard.mechanisms.uprove.UProveMechanism;

/** Puts the identity, or a point outside the group, wherever a mechanism reads a group element. */
final class BadElements {
  /** By the length of an element's encoding. */
  private static final Map<Integer, List<byte[]>> BAD =
      Map.of(
          // P-256 has no subgroup: the identity, and an x that is on no point.
          33, List.of(new byte[1], Hex.decode("02" + "00".repeat(31) + "01")),
          // On BLS12-381, x = 4 is on the curve but outside G1, and x = 2 likewise for G2.
          48,
              List.of(
                  Hex.decode("c0" + "00".repeat(47)), Hex.decode("80" + "00".repeat(46) + "04")),
          96,
              List.of(
                  Hex.decode("c0" + "00".repeat(95)), Hex.decode("80" + "00".repeat(94) + "02")));

  private static final int BBS_PROOF_POINTS = 3;
  private static final int SHORTEST_BBS_PROOF = 272;
  private static final int CL_ELEMENT = 1;

  private BadElements() {}

  /** Returns uses of a bad element, each of which must fail. */
  static List<Runnable> in(IssuedSample sample, ClaimQuery query) {
    byte[] presentation = sample.present(query);
    if (Tampering.isCompact(presentation)) {
      // The only point in an SD-JWT is signed by the issuer, so the issuer must refuse it.
      ObjectNode key = (ObjectNode) Json.parse(new String(sample.keys.publicKey(), UTF_8));
      String zero = "A".repeat(43);
      byte[] message =
          new CborCodec("sd-jwt")
              .write(CborCodec.Item.MESSAGE, key.put("x", zero).put("y", zero).toString());
      return List.of(() -> sample.issuer.begin(Map.of("a", "b")).answer(message));
    }
    List<byte[]> bad =
        sample.mechanism instanceof ClMechanism
            ? outsideTheUnits(sample, presentation)
            : Tampering.replacing(presentation, node -> replacements(sample, node));
    return bad.stream().<Runnable>map(each -> () -> sample.verifier.verify(each, query)).toList();
  }

  /** A' as 0, as n, and as a factor of n. */
  private static List<byte[]> outsideTheUnits(IssuedSample sample, byte[] presentation) {
    JsonNode n = Tampering.Tree.of(sample.keys.publicKey()).body().get(0);
    JsonNode p = Tampering.Tree.of(sample.keys.secretKey()).body().get(0);
    Tampering.Tree tree = Tampering.Tree.of(presentation);
    List<byte[]> bad = new ArrayList<>();
    for (BigInteger value : List.of(ZERO, n.bigIntegerValue(), p.bigIntegerValue())) {
      ((ArrayNode) tree.body().get(1)).set(CL_ELEMENT, value);
      bad.add(tree.bytes());
    }
    return bad;
  }

  private static List<JsonNode> replacements(IssuedSample sample, JsonNode node) {
    byte[] bytes = node instanceof BinaryNode binary ? binary.binaryValue() : new byte[0];
    List<byte[]> bad = new ArrayList<>(BAD.getOrDefault(bytes.length, List.of()));
    if (bytes.length == 64 && sample.mechanism instanceof UProveMechanism) {
      byte[] offTheCurve = bytes.clone();
      offTheCurve[63] ^= 1;
      bad.addAll(List.of(new byte[64], offTheCurve));
    }
    for (int i = 0; bytes.length >= SHORTEST_BBS_PROOF && i < BBS_PROOF_POINTS; i++) {
      for (byte[] point : BAD.get(G1Point.BYTES)) {
        bad.add(ByteBuffer.wrap(bytes.clone()).put(i * G1Point.BYTES, point).array());
      }
    }
    return bad.stream().<JsonNode>map(BinaryNode::new).toList();
  }
}
