package org.veilcard.applet;

import javacard.framework.Util;

/**
 * The signing input of a key-binding JWT (RFC 9901, section 4.3). The terminal gives the claims'
 * JSON without its closing brace. The card writes the header, and adds sd_hash as the last claim.
 */
final class KeyBinding extends Component {
  /** The base64url of {"alg":"ES256","typ":"kb+jwt"}, and a dot. */
  private static final byte[] HEADER = {
    'e', 'y', 'J', 'h', 'b', 'G', 'c', 'i', 'O', 'i', 'J', 'F', 'U', 'z', 'I', '1', 'N', 'i', 'I',
    's', 'I', 'n', 'R', '5', 'c', 'C', 'I', '6', 'I', 'm', 't', 'i', 'K', '2', 'p', '3', 'd', 'C',
    'J', '9', '.'
  };

  private static final byte[] BEFORE_HASH = {
    ',', '"', 's', 'd', '_', 'h', 'a', 's', 'h', '"', ':', '"'
  };

  private static final byte[] ALPHABET = {
    'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J', 'K', 'L', 'M', 'N', 'O', 'P', 'Q', 'R', 'S',
    'T', 'U', 'V', 'W', 'X', 'Y', 'Z', 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l',
    'm', 'n', 'o', 'p', 'q', 'r', 's', 't', 'u', 'v', 'w', 'x', 'y', 'z', '0', '1', '2', '3', '4',
    '5', '6', '7', '8', '9', '-', '_'
  };

  KeyBinding(Parts parts) {
    super(parts);
  }

  /**
   * Leaves in b the hash that the holder's key must sign.
   *
   * @param start where the terminal's claims start in the message buffer, within the command
   * @param end where they end. The SHA-256 of the chosen parts lies in b.
   */
  void hash(short start, short end) {
    end = Util.arrayCopyNonAtomic(BEFORE_HASH, (short) 0, message, end, (short) BEFORE_HASH.length);
    end = encode(b, (short) 0, Ram.HASH_LENGTH, end);
    message[end++] = '"';
    message[end++] = '}';
    // The text grows by a third as it is encoded, but starts so far behind that it never catches
    // up.
    short length = encode(message, start, end, (short) 0);
    sha256.update(HEADER, (short) 0, (short) HEADER.length);
    sha256.doFinal(message, (short) 0, length, b, (short) 0);
  }

  /**
   * Writes unpadded base64url into the message buffer, and returns where it ends. It overwrites two
   * bytes after the source and after the result. All that it encodes is public.
   */
  private short encode(byte[] source, short from, short end, short to) {
    byte[] target = message;
    byte[] alphabet = ALPHABET;
    short result = (short) (to + (short) ((short) ((short) (end - from) * 4 + 2) / 3));
    Util.setShort(source, end, (short) 0);
    while (from < end) {
      byte first = source[from++];
      byte second = source[from++];
      byte third = source[from++];
      target[to++] = alphabet[(short) ((first >> 2) & 0x3F)];
      target[to++] = alphabet[(short) (((first & 0x03) << 4) | ((second >> 4) & 0x0F))];
      target[to++] = alphabet[(short) (((second & 0x0F) << 2) | ((third >> 6) & 0x03))];
      target[to++] = alphabet[(short) (third & 0x3F)];
    }
    return result;
  }
}
