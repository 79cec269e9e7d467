package org.veilcard.card.uprove;

import static org.veilcard.credentials.uprove.PrimeOrderGroup.SCALAR_BYTES;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import org.veilcard.card.spi.Answer;
import org.veilcard.card.wire.FieldReader;
import org.veilcard.card.wire.MalformedReplyException;
import org.veilcard.credentials.uprove.Element;
import org.veilcard.credentials.uprove.IssuerParameters;
import org.veilcard.credentials.uprove.Presentation;
import org.veilcard.credentials.uprove.Presentation.Commitment;
import org.veilcard.credentials.uprove.Presentation.Pseudonym;
import org.veilcard.credentials.uprove.PrimeOrderGroup;
import org.veilcard.credentials.uprove.Statements;
import org.veilcard.credentials.uprove.Token;

/** A card's reply to SHOW, with its responses in the specification's form. */
public record ShownToken(Presentation presentation, boolean prepared) {
  /** Reads the reply to the messages m and m_d, up to its last value. */
  public static ShownToken read(
      FieldReader in,
      IssuerParameters parameters,
      SortedSet<Integer> disclosed,
      Statements asked,
      byte[] message,
      byte[] deviceMessage)
      throws MalformedReplyException {
    PrimeOrderGroup group = parameters.group();
    Token token =
        new Token(element(in, group), element(in, group), scalar(in, group), scalar(in, group));
    byte[] a = in.bytes(SCALAR_BYTES);
    int form = in.u8();
    List<BigInteger> responses = new ArrayList<>();
    int secrets = 1 + parameters.count() - disclosed.size() + (parameters.hasDevice() ? 1 : 0);
    while (responses.size() < secrets) {
      responses.add(scalar(in, group));
    }
    Pseudonym pseudonym =
        asked.hasPseudonym()
            ? new Pseudonym(
                Pseudonym.DEVICE_KEY, asked.scope(), element(in, group), in.bytes(SCALAR_BYTES))
            : null;
    SortedMap<Integer, Commitment> commitments = new TreeMap<>();
    for (int index : asked.committed()) {
      commitments.put(
          index, new Commitment(element(in, group), in.bytes(SCALAR_BYTES), scalar(in, group)));
    }
    Presentation proof =
        new Presentation(token, values(in, disclosed), a, responses, pseudonym, commitments);
    if ((form & Answer.OFFSETS) != 0) {
      BigInteger c = challenge(in, proof, parameters, message, deviceMessage);
      proof = proof.withResponses(new TokenOffsets(group, c)::remove);
    }
    return new ShownToken(proof, (form & Answer.PREPARED) != 0);
  }

  private static BigInteger challenge(
      FieldReader in,
      Presentation sent,
      IssuerParameters parameters,
      byte[] message,
      byte[] deviceMessage)
      throws MalformedReplyException {
    try {
      return sent.challengeDigest(parameters, message, deviceMessage);
    } catch (IllegalArgumentException e) {
      throw in.fault("is malformed: " + e.getMessage());
    }
  }

  private static SortedMap<Integer, byte[]> values(FieldReader in, Set<Integer> disclosed)
      throws MalformedReplyException {
    SortedMap<Integer, byte[]> values = new TreeMap<>();
    for (int index : disclosed) {
      values.put(index, in.lv());
    }
    return values;
  }

  static Element element(FieldReader in, PrimeOrderGroup group) throws MalformedReplyException {
    try {
      return group.fromCardBytes(in.bytes(group.elementBytes()));
    } catch (IllegalArgumentException e) {
      throw in.fault("has a value that is " + e.getMessage());
    }
  }

  static BigInteger scalar(FieldReader in, PrimeOrderGroup group) throws MalformedReplyException {
    BigInteger number = in.number(SCALAR_BYTES);
    if (number.compareTo(group.order()) >= 0) {
      throw in.fault("has a number that is not below the group's order");
    }
    return number;
  }
}
