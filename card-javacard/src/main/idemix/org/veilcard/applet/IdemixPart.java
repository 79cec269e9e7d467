package org.veilcard.applet;

/** A class that works for Idemix at one modulus length, with the rest of that scheme at hand. */
abstract class IdemixPart extends Component {
  final Masks masks;
  final IdemixSizes sizes;
  final IdemixKey key;
  final PowerProduct product;
  final IdemixSignature signature;
  final DerChallenge hashInput;

  /** The length of the modulus. */
  final short n;

  IdemixPart(Idemix scheme) {
    super(scheme.parts);
    masks = scheme.masks;
    sizes = scheme.sizes;
    key = scheme.key;
    product = key.product;
    signature = scheme.signature;
    hashInput = new DerChallenge(parts);
    n = sizes.n;
  }
}
