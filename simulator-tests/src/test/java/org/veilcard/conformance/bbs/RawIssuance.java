package org.veilcard.conformance.bbs;

import java.io.IOException;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.card.bbs.BbsDriver;
import org.veilcard.card.spi.IssuanceCommands;
import org.veilcard.credentials.AttributeValues;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.TypeDefinition;
import org.veilcard.credentials.bbs.BbsDomain;
import org.veilcard.credentials.bbs.BbsMessages.Delivery;
import org.veilcard.credentials.bbs.BbsSecretKey;
import org.veilcard.credentials.bbs.BbsSignature;
import org.veilcard.credentials.bbs.BbsSuite;
import org.veilcard.credentials.bbs.BbsVerifyingKey;
import org.veilcard.credentials.bbs.SameKeyProof;
import org.veilcard.credentials.bbs.SecretCommitment;

/** An issuance step by step, without the checks of an honest terminal. */
final class RawIssuance {
  private final Card card;
  private final Issuer issuer;
  private final List<byte[]> values;
  private final BbsDriver driver = new BbsDriver();
  private IssuanceCommands commands;

  RawIssuance(Card card, Issuer issuer, Map<String, ?> values) {
    this.card = card;
    this.issuer = issuer;
    this.values = AttributeValues.encode(issuer.scheme(), issuer.type(), values);
  }

  /** Sends the published definition and key, and the values. */
  void load() throws IOException {
    load(issuer.publicHalf().definition(), issuer.publicHalf().verifyingKey().elements());
  }

  void load(TypeDefinition definition, List<byte[]> key) throws IOException {
    commands = new IssuanceCommands(card.session(), definition, key);
    commands.load(commands.begin(0), values);
  }

  SecretCommitment commit() throws IOException {
    return driver.commit(commands, new byte[16]);
  }

  /** Runs step 0, and returns the data of step 1 for a signature and proof under this key. */
  byte[] sign(BbsSecretKey key) throws IOException {
    return sign(key, BbsVerifyingKey.of(issuer.publicHalf()).domain());
  }

  byte[] sign(BbsSecretKey key, BbsDomain domain) throws IOException {
    List<BigInteger> messages = BbsSuite.messageScalars(values);
    BbsSignature signature =
        issuer.type().isPass()
            ? BbsSignature.sign(key, domain, messages)
            : BbsSignature.signBlind(key, domain, commit(), messages);
    return driver.acceptData(
        new Delivery(signature, SameKeyProof.of(key, domain, signature, new SecureRandom())));
  }

  void accept(byte[] data) throws IOException {
    commands.step(1, data).end();
  }
}
