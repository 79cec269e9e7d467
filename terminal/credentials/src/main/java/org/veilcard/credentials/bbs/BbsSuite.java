package org.veilcard.credentials.bbs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.veilcard.credentials.bbs.curve.Bls12381;
import org.veilcard.credentials.bbs.curve.G1Point;

/** The hashes and generators of the draft's suite BLS12-381-SHA-256. Thread-safe. */
public final class BbsSuite {
  /** Bounds the work that a proof of any length can cause. */
  public static final int MOST_MESSAGES = 128;

  /** The draft's api_id, with which every hash tag starts. */
  static final String API = "BBS_BLS12381G1_XMD:SHA-256_SSWU_RO_H2G_HM2S_";

  static final G1Point P1 = new Generators("BP_MESSAGE_GENERATOR_SEED").first(1).get(0);

  private static final Generators SIGNING = new Generators("MESSAGE_GENERATOR_SEED");

  private BbsSuite() {}

  /** Maps a message to the scalar that is signed. */
  public static BigInteger messageScalar(byte[] message) {
    return Bls12381.hashToScalar(message, tag("MAP_MSG_TO_SCALAR_AS_HASH_"));
  }

  public static List<BigInteger> messageScalars(List<byte[]> messages) {
    return messages.stream().map(BbsSuite::messageScalar).toList();
  }

  /** The hash of the domain, of a signature's e and of a proof's challenge. */
  static BigInteger hash(HashInput input) {
    return Bls12381.hashToScalar(input.bytes(), tag("H2S_"));
  }

  /** Returns Q1, and then one generator for each message. */
  static List<G1Point> generators(int messageCount) {
    return SIGNING.first(1 + messageCount);
  }

  static byte[] tag(String purpose) {
    return (API + purpose).getBytes(US_ASCII);
  }

  /**
   * The draft's create_generators: a chain of seeds, each hashed to the curve when first needed.
   */
  private static final class Generators {
    private final List<G1Point> known = new ArrayList<>();
    private byte[] seed;

    Generators(String name) {
      seed = next(tag(name));
    }

    synchronized List<G1Point> first(int count) {
      while (known.size() < count) {
        seed = next(new HashInput().raw(seed).integer(known.size() + 1).bytes());
        known.add(G1Point.hashTo(seed, API + "SIG_GENERATOR_DST_"));
      }
      return List.copyOf(known.subList(0, count));
    }

    private static byte[] next(byte[] input) {
      return Bls12381.expand(input, tag("SIG_GENERATOR_SEED_"), Bls12381.WIDE_BYTES);
    }
  }
}
