package org.veilcard.mechanisms.hash;

import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.YES;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.ClaimPositions;
import org.veilcard.mechanisms.spi.FieldHash;
import org.veilcard.mechanisms.spi.FreshBytes;

/** The issuer signs each claim by itself, so a presentation holds no trace of the others. */
public final class OneClaimMechanism extends KeyBoundMechanism<OneClaimMechanism.Signatures> {
  private static final int SERIAL_BYTES = 16;
  private static final int SIGNATURE_BYTES = 64;

  /**
   * The signatures on some claims of a credential.
   *
   * @param serial drawn by the issuer and signed with each claim. Without it, a holder who gave the
   *     same key twice could mix the claims of two credentials.
   * @param onSerial the signature that is left to show when no claim is
   */
  record Signatures(byte[] serial, byte[] onSerial, List<byte[]> onClaims) {}

  public OneClaimMechanism() {
    super("one-claim", Signatures.class);
  }

  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(YES, NO, NO, NO);
  }

  @Override
  Signatures attest(List<byte[]> messages, UnaryOperator<byte[]> sign) {
    byte[] serial = FreshBytes.of(SERIAL_BYTES);
    return new Signatures(
        serial,
        sign.apply(digest(serial, new byte[0])),
        messages.stream().map(message -> sign.apply(digest(serial, message))).toList());
  }

  @Override
  Signatures narrow(Signatures all, List<byte[]> messages, List<Integer> shown) {
    requireOpenings(all.onClaims(), messages, SIGNATURE_BYTES);
    return new Signatures(
        all.serial(),
        shown.isEmpty() ? all.onSerial() : new byte[0],
        ClaimPositions.pick(all.onClaims(), shown));
  }

  @Override
  void trace(Signatures signatures, List<byte[]> messages, SignatureCheck check) {
    requireOpenings(signatures.onClaims(), messages, SIGNATURE_BYTES);
    if (messages.isEmpty() || signatures.onSerial().length > 0) {
      check.require(digest(signatures.serial(), new byte[0]), signatures.onSerial());
    }
    for (int i = 0; i < messages.size(); i++) {
      check.require(digest(signatures.serial(), messages.get(i)), signatures.onClaims().get(i));
    }
  }

  private static byte[] digest(byte[] serial, byte[] message) {
    return new FieldHash("one claim").bytes(serial).bytes(message).digest();
  }
}
