package org.veilcard.simulator.internal.multos;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.util.BigIntegers;

/** Does the stand-in's mathematics: each {@code StandinOperation} of {@code standin.h}. */
final class Coprocessor {
  private static final int HASH_BYTES = 32;

  // Where SHA256Digest's encoded state keeps the byte count and the chaining value.
  private static final int COUNT_OFFSET = 8;
  private static final int STATE_OFFSET = 16;

  private RandomGenerator generator = new SecureRandom();
  private ByteBuffer supplied = ByteBuffer.allocate(0);

  void supplyRandom(byte[] bytes) {
    supplied =
        ByteBuffer.allocate(supplied.remaining() + bytes.length).put(supplied).put(bytes).flip();
  }

  void seedRandom(long seed) {
    generator = new SplittableRandom(seed);
  }

  /** Answers a request, whose first field is the length of the result. */
  Message answer(Message request) {
    try {
      return Message.of(Message.DONE, compute(request, request.integer(0)));
    } catch (ArithmeticException | IllegalArgumentException | GeneralSecurityException e) {
      return Message.of(Message.ABEND, Message.field(String.valueOf(e.getMessage())));
    }
  }

  private byte[] compute(Message request, int length) throws GeneralSecurityException {
    return switch (request.type()) {
      case 'r' -> random(length);
      case 'h' -> hash(request.bytes(1), request.integer(2), request.bytes(3), request.bytes(4));
      case 'e' -> aes(Cipher.ENCRYPT_MODE, request.bytes(1), request.bytes(2), request.bytes(3));
      case 'd' -> aes(Cipher.DECRYPT_MODE, request.bytes(1), request.bytes(2), request.bytes(3));
      case '+' -> Curve.of(request.bytes(1)).add(request.bytes(2), request.bytes(3));
      case 'x' -> Curve.of(request.bytes(1)).multiply(request.bytes(2), request.number(3));
      default -> BigIntegers.asUnsignedByteArray(length, arithmetic(request));
    };
  }

  private static BigInteger arithmetic(Message request) {
    BigInteger a = request.number(1);
    BigInteger b = request.number(2);
    return switch (request.type()) {
      case '*' -> a.multiply(b);
      case '/' -> a.divide(b);
      case '%' -> a.remainder(b);
      case '^' -> a.modPow(b, request.number(3));
      case 'm' -> a.multiply(b).mod(request.number(3));
      case 'i' -> a.modInverse(b);
      default -> throw new IllegalStateException("Unknown operation " + request.type());
    };
  }

  private byte[] random(int length) {
    byte[] bytes = new byte[length];
    int queued = Math.min(length, supplied.remaining());
    if (queued < length) {
      generator.nextBytes(bytes);
    }
    supplied.get(bytes, 0, queued);
    return bytes;
  }

  private static byte[] hash(byte[] state, int count, byte[] head, byte[] tail) {
    ByteBuffer start = ByteBuffer.wrap(new SHA256Digest().getEncodedState());
    SHA256Digest digest =
        new SHA256Digest(start.putLong(COUNT_OFFSET, count).put(STATE_OFFSET, state).array());
    digest.update(head, 0, head.length);
    digest.update(tail, 0, tail.length);
    byte[] result = new byte[2 * HASH_BYTES];
    System.arraycopy(digest.getEncodedState(), STATE_OFFSET, result, HASH_BYTES, HASH_BYTES);
    digest.doFinal(result, 0);
    return result;
  }

  @SuppressWarnings("InsecureCryptoUsage") // The card chooses the mode.
  private static byte[] aes(int direction, byte[] key, byte[] iv, byte[] data)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance(iv.length == 0 ? "AES/ECB/NoPadding" : "AES/CBC/NoPadding");
    cipher.init(
        direction, new SecretKeySpec(key, "AES"), iv.length == 0 ? null : new IvParameterSpec(iv));
    return cipher.doFinal(data);
  }
}
