package org.veilcard.mechanisms.hash;

import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.PARTLY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.ClaimPositions;
import org.veilcard.mechanisms.spi.FieldHash;
import org.veilcard.mechanisms.spi.FreshBytes;
import org.veilcard.mechanisms.spi.Untrusted;

/** The issuer signs a list of HMACs, each of one claim under a fresh key, which discloses it. */
public final class HmacMechanism extends KeyBoundMechanism<HmacMechanism.TagList> {
  /** HMAC pads a key with zeros, so keys of several lengths could open one tag. */
  private static final int KEY_BYTES = 32;

  /** The tags are sorted, which hides both the order of the claims and which tags are decoys. */
  record TagList(List<byte[]> tags, byte[] signature, List<byte[]> keys) {}

  public HmacMechanism() {
    super("hmac", TagList.class);
  }

  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(PARTLY, NO, NO, NO);
  }

  @Override
  TagList attest(List<byte[]> messages, UnaryOperator<byte[]> sign) {
    List<byte[]> keys = FreshBytes.list(messages.size(), KEY_BYTES);
    List<byte[]> tags =
        new ArrayList<>(FreshBytes.list(Decoys.count(messages.size()), Octets.HASH_LENGTH));
    for (int i = 0; i < messages.size(); i++) {
      tags.add(tag(keys.get(i), messages.get(i)));
    }
    tags.sort(Arrays::compareUnsigned);
    return new TagList(tags, sign.apply(digest(tags)), keys);
  }

  @Override
  TagList narrow(TagList all, List<byte[]> messages, List<Integer> shown) {
    requireOpenings(all.keys(), messages, KEY_BYTES);
    return new TagList(all.tags(), all.signature(), ClaimPositions.pick(all.keys(), shown));
  }

  @Override
  void trace(TagList list, List<byte[]> messages, SignatureCheck check) {
    requireOpenings(list.keys(), messages, KEY_BYTES);
    check.require(digest(list.tags()), list.signature());
    for (int i = 0; i < messages.size(); i++) {
      byte[] tag = tag(list.keys().get(i), messages.get(i));
      Untrusted.require(
          Collections.binarySearch(list.tags(), tag, Arrays::compareUnsigned) >= 0,
          "A claim is not in the issuer's list");
    }
  }

  private static byte[] digest(List<byte[]> tags) {
    return new FieldHash("tags").list(tags).digest();
  }

  private static byte[] tag(byte[] key, byte[] message) {
    HMac hmac = new HMac(new SHA256Digest());
    hmac.init(new KeyParameter(key));
    hmac.update(message, 0, message.length);
    byte[] tag = new byte[hmac.getMacSize()];
    hmac.doFinal(tag, 0);
    return tag;
  }
}
