package org.veilcard.simulator.samples;

import javacard.framework.OwnerPIN;

/** The durable state of {@link MemoryApplet}. */
final class Persistent {
  final byte[] bytes = new byte[8];
  final short[] shorts = new short[2];
  final Object[] pages = {new byte[300], new byte[300]};
  final OwnerPIN pin = new OwnerPIN((byte) 3, (byte) 2);
}
