package org.veilcard.applet;

import javacard.security.CryptoException;
import javacard.security.KeyBuilder;
import javacard.security.RSAPrivateKey;
import javacard.security.RSAPublicKey;
import javacardx.crypto.Cipher;

/**
 * Powers and cubes modulo a number that the caller selects, on the routes that the self-test chose.
 * Every operand has the modulus's length, and all but a base start at index 0.
 *
 * <p>Each power writes its exponent into a key, and a chip may also write to an engine that is
 * initialised. So several of each take turns, and share the wear.
 */
final class Modulus {
  private static final short PERSISTENT_KEYS = 8;

  /** Engine 0 keeps the exponent 3 where a key can be spared for that. These others take turns. */
  private static final short ENGINES = 4;

  // Indices into turns: two for engines, and one for keys.
  private static final short FOR_POWERS = 0;
  private static final short FOR_CUBES = 1;
  private static final short FOR_KEYS = 2;

  /** Set in the turn of the keys, once this session has taken one. */
  private static final byte STARTED = 0x40;

  final short length;

  /** The routes are read from here directly, as these methods lie at the bottom of deep stacks. */
  private final byte[] status;

  private final RsaEngine[] engines = new RsaEngine[1 + ENGINES];
  private final byte[] turns = Ram.bytes((short) 3);

  /** With a transient key, every element is that one. */
  private final RSAPrivateKey[] privateKeys = new RSAPrivateKey[PERSISTENT_KEYS];

  private final RSAPublicKey[] publicKeys = new RSAPublicKey[PERSISTENT_KEYS];

  /** Each session starts one key further on. Within it, the turn moves in RAM and wears nothing. */
  private byte firstKeyTurn;

  Modulus(short length, Persistent persistent) {
    this.length = length;
    status = persistent.status;
    for (short i = 0; i <= ENGINES; i++) {
      engines[i] = new RsaEngine(length);
    }
  }

  /** Builds the keys, with the private one in RAM if the chip can and that much RAM is to spare. */
  void claimKeys(short spareRam) {
    RsaEngine first = engines[0];
    // A transient key holds modulus and exponent, and a small header.
    if (spareRam >= (short) (2 * length + 16)) {
      try {
        privateKeys[0] = first.newPrivateKey(KeyBuilder.TYPE_RSA_PRIVATE_TRANSIENT_DESELECT);
      } catch (CryptoException unsupported) {
        // Persistent keys do the same work, at the price of writes.
      }
    }
    RSAPrivateKey inRam = privateKeys[0];
    for (short i = 0; i < PERSISTENT_KEYS; i++) {
      privateKeys[i] = inRam != null ? inRam : first.newPrivateKey(KeyBuilder.TYPE_RSA_PRIVATE);
      publicKeys[i] = first.newPublicKey();
    }
  }

  @SuppressWarnings("ReferenceEquality")
  boolean hasTransientKey() {
    return privateKeys[0] == privateKeys[1];
  }

  /** Selects an odd modulus with its top bit set, for powers alone. */
  void select(byte[] modulus) {
    boolean publicPowers = (status[Persistent.ROUTES] & Persistent.PUBLIC_POWERS) != 0;
    if (publicPowers || !hasTransientKey()) {
      byte turn = turns[FOR_KEYS] == 0 ? ++firstKeyTurn : turns[FOR_KEYS];
      turns[FOR_KEYS] = (byte) ((turn + 1) | STARTED);
    }
    short keyTurn = (short) (turns[FOR_KEYS] & (PERSISTENT_KEYS - 1));
    if (publicPowers) {
      publicKeys[keyTurn].setModulus(modulus, (short) 0, length);
    } else {
      privateKeys[keyTurn].setModulus(modulus, (short) 0, length);
    }
  }

  /** Selects such a modulus for powers and cubes. */
  void selectWithCubes(byte[] modulus) {
    select(modulus);
    turns[FOR_CUBES] = 0;
    if (cubesHaveTheirOwnKey()) {
      engines[0].load(publicKeys[0], modulus, RsaEngine.THREE);
    }
  }

  /**
   * result = base^exponent, for an exponent above 1. It may be secret. It may exceed the modulus,
   * except on the route {@link Persistent#SHORT_EXPONENTS}.
   */
  void power(byte[] base, short offset, byte[] exponent, byte[] result) {
    engines[load(exponent, length)].run(base, offset, result);
  }

  /** Makes {@link #cube} work until the next power. The scratch is overwritten. */
  void startCubes(byte[] scratch) {
    if ((status[Persistent.ROUTES] & Persistent.PUBLIC_CUBES) == 0) {
      Bytes.clear(scratch, (short) 0, length);
      scratch[(short) (length - 1)] = 3;
      turns[FOR_CUBES] = load(scratch, length);
    } else if (!cubesHaveTheirOwnKey()) {
      turns[FOR_CUBES] = load(RsaEngine.THREE, (short) RsaEngine.THREE.length);
    }
  }

  /** x = x^3. */
  void cube(byte[] x) {
    engines[turns[FOR_CUBES]].run(x, (short) 0, x);
  }

  private boolean cubesHaveTheirOwnKey() {
    return (status[Persistent.ROUTES] & (Persistent.PUBLIC_CUBES | Persistent.PUBLIC_POWERS))
        == Persistent.PUBLIC_CUBES;
  }

  /** Gives the selected key this exponent and the next engine that key. Returns the engine. */
  private byte load(byte[] exponent, short exponentLength) {
    byte turn = (byte) (1 + (turns[FOR_POWERS] & (ENGINES - 1)));
    turns[FOR_POWERS] = turn;
    Cipher cipher = engines[turn].cipher;
    short keyTurn = (short) (turns[FOR_KEYS] & (PERSISTENT_KEYS - 1));
    if ((status[Persistent.ROUTES] & Persistent.PUBLIC_POWERS) != 0) {
      RSAPublicKey key = publicKeys[keyTurn];
      key.setExponent(exponent, (short) 0, exponentLength);
      cipher.init(key, Cipher.MODE_ENCRYPT);
    } else {
      RSAPrivateKey key = privateKeys[keyTurn];
      key.setExponent(exponent, (short) 0, exponentLength);
      cipher.init(key, Cipher.MODE_DECRYPT);
    }
    return turn;
  }
}
