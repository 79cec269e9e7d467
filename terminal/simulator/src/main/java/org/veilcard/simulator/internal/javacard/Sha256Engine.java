package org.veilcard.simulator.internal.javacard;

import javacard.security.MessageDigest;
import org.bouncycastle.crypto.digests.SHA256Digest;

/** SHA-256. Each block is charged to the call that completes it. */
final class Sha256Engine extends MessageDigest {
  private static final int BLOCK = 64;
  private static final int LEAST_PADDING = 9;

  private final Hardware chip = Hardware.current();
  private final SHA256Digest digest = new SHA256Digest();
  private int pending;

  Sha256Engine() {
    chip.onReset(this::reset);
  }

  @Override
  public void update(byte[] in, short offset, short length) {
    Ranges.check(in, offset, length);
    chip.tally.add("sha256_call", 1);
    chip.tally.add("sha256_block", (pending + length) / BLOCK);
    pending = (pending + length) % BLOCK;
    digest.update(in, offset, length);
  }

  @Override
  public short doFinal(byte[] in, short offset, short length, byte[] out, short outOffset) {
    update(in, offset, length);
    chip.tally.add("sha256_block", pending + LEAST_PADDING > BLOCK ? 2 : 1);
    byte[] hash = new byte[LENGTH_SHA_256];
    digest.doFinal(hash, 0);
    pending = 0;
    return chip.output(hash, out, outOffset);
  }

  @Override
  public void reset() {
    digest.reset();
    pending = 0;
  }

  @Override
  public byte getAlgorithm() {
    return ALG_SHA_256;
  }

  @Override
  public byte getLength() {
    return LENGTH_SHA_256;
  }
}
