package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.veilcard.credentials.InspectorKey;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.idemix.Held.Slot;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.PrimeOrderGroup;

/**
 * The prover of docs/protocol-compound.md, written from that page and sharing no code with the
 * verifier's package. It checks nothing: to cheat, give it secrets that do not fit.
 */
final class CompoundHostProver {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final BigInteger Q = PrimeOrderGroup.subgroup2048().order();

  /** The modulus of U-Prove's subgroup: it divides g^k - (g^k mod p) for each k. */
  static final BigInteger P = modulusOfSubgroup();

  private final int modulusBits;
  private final int z;
  private final byte[] nonce;
  private final ObjectNode file = Json.object().put("format", 1);
  private final ObjectNode rest = file.putObject("compound");
  private final Map<String, BigInteger> masks = new HashMap<>();
  private final List<BigInteger> contributions = new ArrayList<>();
  private final List<Consumer<BigInteger>> responses = new ArrayList<>();
  private byte[] digest;
  private ObjectNode lastCredential = Json.object();

  CompoundHostProver(Scheme scheme, byte[] context, byte[] nonce, BigInteger secret) {
    this.nonce = nonce;
    modulusBits = scheme == Scheme.IDEMIX_1024 ? 1024 : 2048;
    z = scheme == Scheme.IDEMIX_1024 ? 80 : 128;
    byte[] salt = Octets.fixed(new BigInteger(128, RANDOM), 16);
    digest = Octets.sha256(salt, new byte[] {(byte) scheme.code()}, context, nonce);
    file.put("scheme", scheme.toString()).putArray("proofs");
    put(file, "nonce", Octets.number(nonce));
    put(file, "request", Octets.number(context));
    put(rest, "salt", Octets.number(salt));
    rest.putArray("inequalities");
    rest.putArray("inspections");
    respond(rest, "s_response", masks.computeIfAbsent("s", unused -> mask(256)), secret);
  }

  CompoundHostProver credential(Held held, String... disclose) {
    PublicKey key = held.key();
    BigInteger n = key.n();
    ObjectNode json = file.withArrayProperty("proofs").addObject();
    ObjectNode hidden = json.putObject("a_responses");
    ObjectNode disclosed = json.putObject("a_disclosed");
    List<Slot> shown = Stream.of(disclose).map(held::slot).toList();

    BigInteger rA = blinding();
    BigInteger aPrime = powers(n, held.a(), ONE, key.s(), rA);
    BigInteger eMask = mask(120);
    BigInteger vMask = mask(key.parameters().vBits());
    BigInteger zTilde = powers(n, aPrime, eMask, key.s(), vMask);
    for (int i = 0; i < held.m().size(); i++) {
      Slot slot = new Slot(held, i);
      if (shown.contains(slot)) {
        put(disclosed, "" + i, held.m().get(i));
      } else {
        zTilde = powers(n, zTilde, ONE, key.r().get(i), maskOf(slot));
        respond(hidden, "" + i, maskOf(slot), slot.value());
      }
    }
    put(json, "A", aPrime);
    respond(json, "c", ZERO, ONE);
    respond(json, "e_response", eMask, held.e().subtract(key.parameters().eFloor()));
    respond(json, "v_response", vMask, held.v().subtract(held.e().multiply(rA)));

    int bits = shown.stream().mapToInt(slot -> 1 << slot.index()).sum();
    state(1, held.typeId(), Octets.fixed(BigInteger.valueOf(bits), 2));
    absorb(modulusBits / 8, aPrime, zTilde);
    shown.forEach(slot -> absorb(32, slot.value()));
    contributions.addAll(List.of(aPrime, zTilde));
    lastCredential = json;
    return this;
  }

  /** Claims u^x = nu for the credential that was added last. */
  CompoundHostProver unrevoked(Held held, BigInteger nu, BigInteger u, BigInteger x) {
    BigInteger n = held.key().n();
    BigInteger g = held.key().r().get(0);
    BigInteger h = held.key().s();
    BigInteger r2 = blinding();
    BigInteger r3 = blinding();
    BigInteger xMask = maskOf(held.slot("handle"));
    int productBits = modulusBits + z + 64;
    BigInteger r2Mask = mask(modulusBits + z);
    BigInteger r3Mask = mask(modulusBits + z);
    BigInteger betaMask = mask(productBits);
    BigInteger deltaMask = mask(productBits);
    BigInteger notBeta = not(betaMask, productBits);

    BigInteger cr = powers(n, g, r2, h, r3);
    BigInteger cu = powers(n, u, ONE, h, r2);
    BigInteger t1 = powers(n, g, r2Mask, h, r3Mask);
    byte[] name = Octets.join(held.typeId(), Octets.sha256(Octets.fixed(nu, modulusBits / 8)));
    state(7, name, new byte[] {0});
    absorb(modulusBits / 8, cr, powers(n, cr, xMask, g, notBeta, h, not(deltaMask, productBits)));
    state(7, name, new byte[] {1});
    absorb(modulusBits / 8, cu, powers(n, cu, xMask, h, notBeta));
    state(7, name, new byte[] {2});
    absorb(modulusBits / 8, t1);
    contributions.addAll(List.of(cr, cu, nu, t1, powers(n, cu, xMask, h, betaMask.negate())));
    contributions.add(powers(n, cr, xMask, g, betaMask.negate(), h, deltaMask.negate()));

    ObjectNode json = lastCredential.putObject("nonrev_proof");
    put(put(put(json, "C_r", cr), "C_u", cu), "nu", nu);
    ObjectNode hats = json.putObject("responses");
    respond(hats, "epsilon", r2Mask, r2);
    respond(hats, "zeta", r3Mask, r3);
    respond(hats, "beta", betaMask, x.multiply(r2));
    respond(hats, "delta", deltaMask, x.multiply(r3));
    return this;
  }

  CompoundHostProver equal(Slot left, Slot right) {
    int width = (520 + z) / 8;
    state(2, left.name(), right.name());
    absorb(width, maskOf(left).subtract(maskOf(right)).mod(ONE.shiftLeft(8 * width)));
    return this;
  }

  CompoundHostProver constant(Slot slot, long number) {
    state(3, slot.name(), Octets.fixed(BigInteger.valueOf(number), 32));
    absorb((520 + z) / 8, maskOf(slot));
    return this;
  }

  /** Proves the distance to the bound, which is the gap if the statement is true. */
  CompoundHostProver inequality(Slot slot, int sense, long bound) {
    BigInteger scaled = slot.value().subtract(BigInteger.valueOf(bound)).abs().shiftLeft(840);
    BigInteger[] root = scaled.sqrtAndRemainder();
    return inequality(slot, sense, bound, root[0], root[1], 453);
  }

  CompoundHostProver inequality(
      Slot slot, int sense, long bound, BigInteger d, BigInteger r, int rBits) {
    PublicKey key = slot.credential().key();
    BigInteger base = key.r().get(slot.index());
    BigInteger u = blinding();
    int tBits = 452 + modulusBits + z;
    BigInteger dMask = mask(452);
    BigInteger rMask = mask(rBits);
    BigInteger tMask = mask(tBits);
    BigInteger uMask = mask(modulusBits + z);
    BigInteger mu = sense == 0 ? not(maskOf(slot), 256) : maskOf(slot);
    BigInteger n = key.n();

    BigInteger c = powers(n, base, d, key.s(), u);
    state(6, slot.name(), new byte[] {(byte) sense}, Octets.fixed(BigInteger.valueOf(bound), 8));
    absorb(
        modulusBits / 8,
        c,
        powers(n, c, dMask, base, rMask, base, mu.shiftLeft(840), key.s(), not(tMask, tBits)),
        powers(n, base, dMask, key.s(), uMask));
    ObjectNode json = put(rest.withArrayProperty("inequalities").addObject(), "C", c);
    respond(json, "d_response", dMask, d);
    respond(json, "r_response", rMask, r);
    respond(json, "t_response", tMask, d.multiply(u));
    respond(json, "u_response", uMask, u);
    return this;
  }

  CompoundHostProver inspection(Slot slot, InspectorKey key, BigInteger plaintext) {
    BigInteger k = new BigInteger(1536, RANDOM);
    BigInteger kMask = mask(1536);
    BigInteger e = powers(key.n(), key.g(), plaintext, key.h(), k);
    byte[][] elements =
        Stream.of(key.n(), key.g(), key.h()).map(x -> Octets.fixed(x, 256)).toArray(byte[][]::new);
    Stream.of(elements).forEach(element -> state(8, element));
    state(8, slot.name(), Octets.sha256(elements));
    absorb(256, e, powers(key.n(), key.g(), maskOf(slot), key.h(), kMask));
    respond(put(rest.withArrayProperty("inspections").addObject(), "E", e), "k_response", kMask, k);
    return this;
  }

  static BigInteger pseudonymOf(String scope, BigInteger secret) {
    byte[] w = Octets.sha256((scope + "ggen").getBytes(UTF_8), new byte[] {0, 1});
    return Octets.number(w).modPow(P.subtract(ONE).divide(Q).multiply(secret), P);
  }

  CompoundHostProver pseudonym(String scope, BigInteger claimed) {
    state(4, scope.getBytes(UTF_8));
    absorb(256, claimed, pseudonymOf(scope, masks.get("s")));
    put(rest, "pseudonym", claimed);
    return this;
  }

  /** Commits to a secret, and to a value at an index with the mask of its claimed source. */
  Function<BigInteger, Commitment> issuance(
      PublicKey key, byte[] context, BigInteger secret, int index, Slot source, BigInteger value) {
    BigInteger v = blinding();
    BigInteger vMask = mask(modulusBits + z);
    BigInteger r0 = key.r().get(0);
    BigInteger rj = key.r().get(index);
    BigInteger u = powers(key.n(), key.s(), v, r0, secret, rj, value);
    BigInteger uTilde = powers(key.n(), key.s(), vMask, r0, masks.get("s"), rj, maskOf(source));
    state(5, context);
    absorb(modulusBits / 8, u, uTilde);
    contributions.addAll(List.of(u, uTilde));
    return c ->
        new Commitment(u, c, ONE, masks.get("s").add(c.multiply(secret)), vMask.add(c.multiply(v)));
  }

  /** Returns the proof file. */
  ObjectNode finish() {
    BigInteger context = Octets.number(digest).add(ONE.shiftLeft(256));
    List<BigInteger> numbers = new ArrayList<>(contributions);
    numbers.addAll(0, List.of(BigInteger.valueOf(contributions.size() + 2L), context));
    numbers.add(Octets.number(nonce));
    ByteBuffer der = ByteBuffer.allocate(8192).putInt(0x3082_0000);
    for (BigInteger number : numbers) {
      byte[] bytes = number.toByteArray();
      byte[] length = Octets.minimal(BigInteger.valueOf(bytes.length));
      der.put((byte) 2);
      der.put(bytes.length < 128 ? new byte[0] : new byte[] {(byte) (0x80 + length.length)});
      der.put(length).put(bytes);
    }
    der.putShort(2, (short) (der.position() - 4));
    BigInteger c = Octets.number(Octets.sha256(Arrays.copyOf(der.array(), der.position())));
    responses.forEach(response -> response.accept(c));
    put(rest, "c", c);
    return put(file, "context", context);
  }

  Proof proof() {
    return Proof.fromJson(finish().toString());
  }

  private BigInteger maskOf(Slot slot) {
    boolean handle =
        slot.credential().issuer().type().isRevocable()
            && slot.equals(slot.credential().slot("handle"));
    return masks.computeIfAbsent(
        slot.index() == 0 ? "s" : HexFormat.of().formatHex(slot.name()),
        unused -> handle ? new BigInteger(579, RANDOM) : mask(256));
  }

  private BigInteger mask(int secretBits) {
    return new BigInteger(secretBits + 256 + z, RANDOM);
  }

  private BigInteger not(BigInteger mask, int secretBits) {
    return mask.xor(ONE.shiftLeft(secretBits + 256 + z).subtract(ONE));
  }

  private BigInteger blinding() {
    return new BigInteger(modulusBits + z, RANDOM);
  }

  private void respond(ObjectNode json, String field, BigInteger mask, BigInteger secret) {
    responses.add(c -> put(json, field, mask.add(c.multiply(secret))));
  }

  private void state(int p2, byte[]... data) {
    digest = Octets.sha256(digest, new byte[] {(byte) p2}, Octets.join(data));
  }

  private void absorb(int width, BigInteger... numbers) {
    Stream.of(numbers).forEach(x -> digest = Octets.sha256(digest, Octets.fixed(x, width)));
  }

  private static ObjectNode put(ObjectNode json, String field, BigInteger number) {
    return json.put(field, Json.base64(number));
  }

  private static BigInteger powers(BigInteger n, BigInteger... basesAndExponents) {
    BigInteger product = ONE;
    for (int i = 0; i < basesAndExponents.length; i += 2) {
      product = product.multiply(basesAndExponents[i].modPow(basesAndExponents[i + 1], n)).mod(n);
    }
    return product;
  }

  private static BigInteger modulusOfSubgroup() {
    Element g = PrimeOrderGroup.subgroup2048().generator();
    BigInteger p = ZERO;
    for (int k = 1; p.bitLength() != 2048; k++) {
      BigInteger power = Octets.number(g.pow(BigInteger.valueOf(k)).cardBytes());
      BigInteger square = Octets.number(g.pow(BigInteger.valueOf(2L * k)).cardBytes());
      p = p.gcd(power.multiply(power).subtract(square));
    }
    return p;
  }
}
