package org.veilcard.card;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.veilcard.card.channel.Aes;
import org.veilcard.card.channel.ChannelKey;
import org.veilcard.card.channel.DeskKey;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.spi.Octets;

/**
 * What a desk holds: the desks' private key and the gate keys. It keeps the older ones too, so that
 * it can bring any card of the fleet up to date. Immutable.
 */
public final class DeskKeys {
  private final GateRing gates;
  private final List<DeskKey> desks;

  private DeskKeys(GateRing gates, List<DeskKey> desks) {
    this.gates = gates;
    this.desks = desks;
  }

  /** The keys of a new operator, in memory. {@link Operator#create} keeps them in a folder. */
  public static DeskKeys generate() {
    return new DeskKeys(
        new GateRing(1, List.of(Aes.randomBlock(), Aes.randomBlock())),
        List.of(DeskKey.generate(new SecureRandom())));
  }

  /** Reads {@code desk.json}, given itself or its folder. */
  public static DeskKeys read(Path path) {
    return KeyFile.DESK.read(
        path,
        json ->
            new DeskKeys(
                GateRing.read(json, Aes.BLOCK),
                KeyFile.keys(json, KeyFile.DESK_KEYS, 1).stream().map(DeskKey::decode).toList()));
  }

  /** The part that gates get. */
  public GateKeys gateKeys() {
    return new GateKeys(gates);
  }

  /** The part that anyone may see. */
  public PublishedKeys published() {
    return new PublishedKeys(
        gates.map(Octets::sha256),
        desks.stream().map(key -> Octets.sha256(key.modulus())).toList());
  }

  /** These keys with a new gate key in place of the older of the two. */
  public DeskKeys withNewGateKey() {
    return new DeskKeys(gates.with(Aes.randomBlock()), desks);
  }

  /** These keys with a new desk key. */
  public DeskKeys withNewDeskKey() {
    DeskKey newest = DeskKey.generate(new SecureRandom());
    return new DeskKeys(gates, Stream.concat(Stream.of(newest), desks.stream()).toList());
  }

  /** These keys without those that rotation has superseded. */
  public DeskKeys withoutOldKeys() {
    return new DeskKeys(gates.current(), desks.subList(0, 1));
  }

  /**
   * Secret bytes for a purpose, by HKDF-SHA-256 from each of the desks' private keys, the newest
   * first. Whoever has a backup of these keys can compute them again.
   */
  public List<byte[]> derive(String purpose, int length) {
    List<byte[]> secrets = new ArrayList<>();
    for (DeskKey desk : desks) {
      HKDFBytesGenerator hkdf = new HKDFBytesGenerator(new SHA256Digest());
      hkdf.init(new HKDFParameters(desk.encode(), null, purpose.getBytes(UTF_8)));
      byte[] secret = new byte[length];
      hkdf.generateBytes(secret, 0, length);
      secrets.add(secret);
    }
    return secrets;
  }

  String toJson() {
    ObjectNode json = gates.writeTo(KeyFile.DESK.begin());
    KeyFile.putKeys(json, KeyFile.DESK_KEYS, desks.stream().map(DeskKey::encode).toList());
    return Json.pretty(json);
  }

  /** What an up-to-date card holds as its keys 0, 1 and 2. */
  List<byte[]> cardKeys() {
    return List.of(gates.history(0).get(0), gates.history(1).get(0), desks.get(0).modulus());
  }

  /** Every pair of keys that a card may hold, the newer first. */
  List<ChannelKey> channelKeys() {
    List<ChannelKey> keys = new ArrayList<>();
    for (int i = 0; i < gates.keys().size(); i++) {
      for (DeskKey desk : desks) {
        keys.add(ChannelKey.desk(gates.slot(i), gates.keys().get(i), desk));
      }
    }
    return keys;
  }
}
