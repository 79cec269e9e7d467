package org.veilcard.applet;

import javacard.framework.Util;

/** Responses mask + c·x as plain integers, with the masks derived again from the seed. */
final class PlainResponses extends IdemixPart {
  /** The mask of attribute 0. */
  static final short SECRET_KEY = 1;

  final Multiplier multiplier;

  PlainResponses(Idemix scheme) {
    super(scheme);
    multiplier = new Multiplier(parts);
  }

  /** Adds e^ = e~ + c·e* to the reply. */
  void addForE() {
    short secret = extend(sizes.eHat, IdemixSizes.E_STAR);
    signature.read(signature.eStarOffset(), message, secret, IdemixSizes.E_STAR);
    complete(secret, IdemixSizes.E_STAR, sizes.eHat, Masks.E_TILDE, sizes.eTildeBits);
  }

  /** Adds m_i^ = m_i~ + c·m_i to the reply, for each attribute in a mask. */
  void addForAttributes(short attributes) {
    for (short attribute = 0; attributes != 0; attribute++) {
      if ((attributes & 1) != 0) {
        addForAttribute(attribute, sizes.mTildeBits);
      }
      attributes >>= 1;
    }
  }

  /** The same for one attribute, whose mask has that many bits. */
  void addForAttribute(short attribute, short bits) {
    short secret = extend(sizes.mHat, Credential.NUMBER_LENGTH);
    signature.readAttribute(attribute, message, secret);
    complete(secret, Credential.NUMBER_LENGTH, sizes.mHat, Masks.ofAttribute(attribute), bits);
  }

  /** Adds the response for a blinding, such as v', to the reply. */
  void addForBlinding(short blinding, short mask) {
    short secret = extend(sizes.vPrimeHat, sizes.blinding);
    putMask(blinding, sizes.blindingBits, secret, sizes.blinding);
    complete(secret, sizes.blinding, sizes.vPrimeHat, mask, sizes.vPrimeTildeBits);
  }

  /** Adds w^ = v~ + c·w to the reply. */
  void addForW() {
    short secret = extend(sizes.vHat, sizes.v);
    putW(secret);
    complete(secret, sizes.v, sizes.vHat, Masks.V_TILDE, sizes.vTildeBits);
  }

  /**
   * Writes w = v + 2^(l_v + 1) - e·r_A into the message buffer, with e·r_A taken as e*·r_A + 2^(l_e
   * - 1)·r_A. Uses a, b, c and {@link Ram#kept}.
   */
  void putW(short w) {
    byte[] message = this.message;
    short n = this.n;
    short productStart = (short) (w + sizes.v - sizes.blinding - IdemixSizes.E_STAR);
    Bytes.clear(message, w, sizes.v);
    putMask(Masks.BLINDING, sizes.blindingBits, productStart, sizes.blinding);
    signature.read(signature.eStarOffset(), kept, (short) 0, IdemixSizes.E_STAR);
    multiplier.multiply(productStart, sizes.blinding, kept, IdemixSizes.E_STAR);

    // r_A shifted to the top byte of e reaches exactly up to the top byte of w.
    short width = (short) (sizes.blinding + 1);
    addMask(IdemixSizes.TOP_BIT, Masks.BLINDING, sizes.blindingBits, w, width);

    short high = signature.vHighLength();
    signature.read(signature.vLowOffset(), a, (short) 0, n);
    short carry =
        Bytes.combine(
            (short) -1, message, (short) (w + high), (short) 1, a, (short) 0, n, (short) 0);
    signature.read(signature.vHighOffset(), a, (short) 0, high);
    Bytes.combine((short) -1, message, w, (short) 1, a, (short) 0, high, carry);
    message[w] = (byte) (message[w] + 2 * IdemixSizes.TOP_BIT);
  }

  /** Writes a mask into the message buffer, at a width above that of n. Uses a. */
  void putMask(short variable, short bits, short offset, short width) {
    byte[] part = a;
    short n = this.n;
    short high = (short) (width - n);
    masks.read(variable, bits, n, part, n);
    offset = Util.arrayCopyNonAtomic(part, (short) (n - high), message, offset, high);
    masks.read(variable, bits, (short) 0, part, n);
    Util.arrayCopyNonAtomic(part, (short) 0, message, offset, n);
  }

  /** Makes room for a response, and returns where its secret goes for the multiplier. */
  short extend(short width, short secretLength) {
    short start = reply.extend(width);
    Bytes.clear(message, start, width);
    return (short) (start + width - Ram.HASH_LENGTH - secretLength);
  }

  /**
   * Turns the secret that was put where {@link #extend} said into its response. Uses a, b and c.
   */
  void complete(short secret, short secretLength, short width, short variable, short bits) {
    multiplier.multiply(secret, secretLength, challenge, Ram.HASH_LENGTH);
    short start = (short) (secret + secretLength + Ram.HASH_LENGTH - width);
    addMask((short) 1, variable, bits, start, width);
  }

  /** Adds a multiple of a mask to the number in the message buffer, from the low end. */
  void addMask(short factor, short variable, short bits, short offset, short width) {
    byte[] part = a;
    byte[] message = this.message;
    short n = this.n;
    short carry = 0;
    for (short from = 0; from < width; from += n) {
      short length = Bytes.min(n, (short) (width - from));
      short start = (short) (offset + width - from - length);
      masks.read(variable, bits, from, part, n);
      short source = (short) (n - length);
      carry =
          factor == 1
              ? Bytes.add(message, start, part, source, length, carry)
              : Bytes.combine((short) 1, message, start, factor, part, source, length, carry);
    }
  }
}
