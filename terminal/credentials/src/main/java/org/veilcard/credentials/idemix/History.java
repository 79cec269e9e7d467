package org.veilcard.credentials.idemix;

import static java.math.BigInteger.TWO;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.spi.Octets;

/** An accumulator's values, from nu_0 on. Each revocation takes a root: nu'^y = nu. Immutable. */
public final class History {
  /** The most credentials, and so revocations, of one issuer. */
  static final int MAX_STEPS = 20_000;

  static final int HANDLE_BITS = 63;

  private static final byte[] DOMAIN = "veilcard accumulator 1".getBytes(UTF_8);

  private final BigInteger n;
  private final BigInteger first;
  private final List<Step> steps;

  /** The revocation of the handle y, and the value that it left. */
  public record Step(BigInteger y, BigInteger nu) {}

  private History(BigInteger n, BigInteger first, List<Step> steps) {
    this.n = n;
    this.first = first;
    this.steps = List.copyOf(steps);
  }

  /** Reads an issuer's revocations as they are now, and refuses any that cannot be relied on. */
  public static History of(PublicIssuer issuer) {
    return ((IdemixVerifyingKey) issuer.verifyingKey())
        .accumulator()
        .orElseThrow(
            () -> new BadInputException("The type '" + issuer.type().name() + "' is not revocable"))
        .history();
  }

  /** Starts from a square that the key alone decides, so that an issuer cannot choose it. */
  static History empty(BigInteger n, byte[] keyFingerprint) {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    for (int block = 0; Byte.SIZE * stream.size() <= n.bitLength(); block++) {
      stream.writeBytes(Octets.sha256(DOMAIN, keyFingerprint, new byte[] {(byte) block}));
    }
    return new History(n, Octets.number(stream.toByteArray()).modPow(TWO, n), List.of());
  }

  /** Returns the SHA-256 by which a card knows a value. */
  public static byte[] hash(BigInteger nu, int modulusBits) {
    return Octets.sha256(Octets.fixed(nu, modulusBits / Byte.SIZE));
  }

  /** Reads published steps, which must continue this history, and checks each new one. */
  History continuedBy(JsonNode published) {
    List<Step> all = published.valueStream().map(History::step).toList();
    if (all.size() > MAX_STEPS) {
      throw new BadInputException("It has more than " + MAX_STEPS + " revocations");
    }
    if (all.size() < steps.size() || !all.subList(0, steps.size()).equals(steps)) {
      throw new BadInputException(
          "The revocations lack some that were known before. Get the latest revocations.json");
    }
    BigInteger nu = latest();
    for (int i = steps.size(); i < all.size(); i++) {
      Step step = all.get(i);
      if (!isHandle(step.y) || step.nu.compareTo(n) >= 0 || !step.nu.modPow(step.y, n).equals(nu)) {
        throw new BadInputException(
            "Revocation " + (i + 1) + " does not follow from the one before, under this key");
      }
      nu = step.nu;
    }
    return new History(n, first, all);
  }

  History with(Step step) {
    return new History(n, first, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  JsonNode toJson() {
    ArrayNode list = Json.object().arrayNode();
    steps.forEach(
        step -> list.addObject().put("y", Json.base64(step.y)).put("nu", Json.base64(step.nu)));
    return list;
  }

  BigInteger modulus() {
    return n;
  }

  /**
   * Returns SHA-256(nu_0 ‖ y_1 ‖ y_2 ‖ …). Those decide every later value, and nu_0 names the key.
   */
  byte[] digest() {
    ByteBuffer handles = ByteBuffer.allocate(Long.BYTES * steps.size());
    steps.forEach(step -> handles.putLong(step.y.longValueExact()));
    return Octets.sha256(Octets.fixed(first, n.bitLength() / Byte.SIZE), handles.array());
  }

  public BigInteger latest() {
    return steps.isEmpty() ? first : steps.get(steps.size() - 1).nu;
  }

  public List<Step> steps() {
    return steps;
  }

  /** Returns the steps after the value with this {@link #hash}, if the accumulator ever had it. */
  public Optional<List<Step>> stepsAfter(byte[] hash) {
    for (int done = steps.size(); done >= 0; done--) {
      BigInteger nu = done == 0 ? first : steps.get(done - 1).nu;
      if (Arrays.equals(hash, hash(nu, n.bitLength()))) {
        return Optional.of(steps.subList(done, steps.size()));
      }
    }
    return Optional.empty();
  }

  /** Throws {@link RefusedException} unless a proof about the type {@code name} used the latest. */
  public void requireLatest(BigInteger nu, String name) {
    if (nu.equals(latest())) {
      return;
    }
    throw new RefusedException(
        stepsAfter(hash(nu, n.bitLength())).isPresent()
            ? "The proof was made before the latest revocation of '%s'. Ask for a new one"
                .formatted(name)
            : "The proof uses an accumulator that is not in this copy of the revocations of '%s'"
                .formatted(name));
  }

  Set<BigInteger> revoked() {
    return steps.stream().map(Step::y).collect(Collectors.toSet());
  }

  static boolean isHandle(BigInteger y) {
    return y.bitLength() == HANDLE_BITS && y.testBit(0);
  }

  private static Step step(JsonNode json) {
    Json.requireFields(json, "y", "nu");
    return new Step(Json.number(json, "y"), Json.number(json, "nu"));
  }
}
