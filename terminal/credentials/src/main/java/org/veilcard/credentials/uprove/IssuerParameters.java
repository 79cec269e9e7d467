package org.veilcard.credentials.uprove;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An issuer's public parameters, on the recommended generators (U-Prove 1.1, section 2.3.1). */
public final class IssuerParameters {
  private final PrimeOrderGroup group;
  private final byte[] identifier;
  private final Element g0;
  private final List<Boolean> hashed;
  private final byte[] specification;
  private final boolean device;

  /**
   * Makes parameters from the fields that the specification names.
   *
   * @param identifier UID_P
   * @param hashed e_1 to e_n: whether each attribute is hashed, or read as a number
   * @param specification S
   * @param device whether tokens are bound to a Device's key
   */
  public IssuerParameters(
      PrimeOrderGroup group,
      byte[] identifier,
      Element g0,
      List<Boolean> hashed,
      byte[] specification,
      boolean device) {
    this.group = group;
    this.identifier = identifier.clone();
    this.g0 = g0;
    this.hashed = List.copyOf(hashed);
    this.specification = specification.clone();
    this.device = device;
  }

  /** Makes parameters whose identifier is a digest of their other fields. */
  static IssuerParameters identifiedByDigest(
      PrimeOrderGroup group,
      Element g0,
      List<Boolean> hashed,
      byte[] specification,
      boolean device) {
    IssuerParameters unnamed =
        new IssuerParameters(group, new byte[0], g0, hashed, specification, device);
    return new IssuerParameters(
        group, unnamed.digest(new Hash()), g0, hashed, specification, device);
  }

  public PrimeOrderGroup group() {
    return group;
  }

  /** The number of attributes, n. */
  public int count() {
    return hashed.size();
  }

  /** g_0, g_1 to g_n and g_t. A card has g_d built in. */
  public List<Element> generators() {
    List<Element> generators = new ArrayList<>();
    for (int i = 0; i <= count(); i++) {
      generators.add(generator(i));
    }
    generators.add(group.recommended(PrimeOrderGroup.TOKEN_INFORMATION_INDEX));
    return generators;
  }

  /** P, which binds the token information to these parameters. */
  public byte[] digest() {
    Hash hash = new Hash().octets(identifier);
    group.describe(hash);
    return digest(hash);
  }

  private byte[] digest(Hash prefix) {
    List<Element> generators = generators();
    if (device) {
      generators.add(group.recommended(PrimeOrderGroup.DEVICE_INDEX));
    }
    return prefix
        .list(generators, Hash::element)
        .list(hashed, (hash, e) -> hash.octet(e ? 1 : 0))
        .octets(specification)
        .digest();
  }

  byte[] identifier() {
    return identifier.clone();
  }

  List<Boolean> hashed() {
    return hashed;
  }

  byte[] specification() {
    return specification.clone();
  }

  public boolean hasDevice() {
    return device;
  }

  Element generator(int index) {
    return index == 0 ? g0 : group.recommended(index);
  }

  /** x_t. */
  BigInteger tokenExponent(byte[] tokenInformation) {
    return new Hash().octet(1).octets(digest()).octets(tokenInformation).scalar(group);
  }

  /**
   * x_i for the value A_i. An empty value is the null one.
   *
   * @throws IllegalArgumentException if an attribute that is not hashed is q or more
   */
  BigInteger exponent(int index, byte[] value) {
    if (hashed.get(index - 1) && value.length > 0) {
      return new Hash().octets(value).scalar(group);
    }
    BigInteger number = new BigInteger(1, value);
    if (!group.isScalar(number)) {
      throw new IllegalArgumentException("attribute " + index + " is not below the group's order");
    }
    return number;
  }

  /**
   * g_0 g_t^x_t times g_i^x_i for the given values. With all of them, that is gamma but for h_d.
   */
  Element represent(byte[] tokenInformation, Map<Integer, byte[]> values) {
    Element gt = group.recommended(PrimeOrderGroup.TOKEN_INFORMATION_INDEX);
    Element product = g0.times(gt.pow(tokenExponent(tokenInformation)));
    for (Map.Entry<Integer, byte[]> value : values.entrySet()) {
      int index = value.getKey();
      product = product.times(generator(index).pow(exponent(index, value.getValue())));
    }
    return product;
  }
}
