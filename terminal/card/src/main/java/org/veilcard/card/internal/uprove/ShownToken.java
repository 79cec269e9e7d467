package org.veilcard.card.internal.uprove;

import static org.veilcard.credentials.internal.uprove.Group.SCALAR_BYTES;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import org.veilcard.card.CardFaultException;
import org.veilcard.card.internal.Answer;
import org.veilcard.card.internal.wire.FieldReader;
import org.veilcard.credentials.internal.uprove.Element;
import org.veilcard.credentials.internal.uprove.Group;
import org.veilcard.credentials.internal.uprove.Parameters;
import org.veilcard.credentials.internal.uprove.Presentation;
import org.veilcard.credentials.internal.uprove.Presentation.Commitment;
import org.veilcard.credentials.internal.uprove.Presentation.Pseudonym;
import org.veilcard.credentials.internal.uprove.Statements;
import org.veilcard.credentials.internal.uprove.Token;

/** A card's reply to SHOW, with its responses in the specification's form. */
public record ShownToken(Presentation presentation, boolean prepared) {
  /** Reads the reply to the messages m and m_d, up to its last value. */
  public static ShownToken read(
      FieldReader in,
      Parameters parameters,
      SortedSet<Integer> disclosed,
      Statements asked,
      byte[] message,
      byte[] deviceMessage)
      throws CardFaultException {
    Group group = parameters.group();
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
      proof = proof.withResponses(new Offsets(group, c)::remove);
    }
    return new ShownToken(proof, (form & Answer.PREPARED) != 0);
  }

  private static BigInteger challenge(
      FieldReader in,
      Presentation sent,
      Parameters parameters,
      byte[] message,
      byte[] deviceMessage)
      throws CardFaultException {
    try {
      return sent.challengeDigest(parameters, message, deviceMessage);
    } catch (IllegalArgumentException e) {
      throw in.fault("is malformed: " + e.getMessage());
    }
  }

  private static SortedMap<Integer, byte[]> values(FieldReader in, Set<Integer> disclosed)
      throws CardFaultException {
    SortedMap<Integer, byte[]> values = new TreeMap<>();
    for (int index : disclosed) {
      values.put(index, in.lv());
    }
    return values;
  }

  static Element element(FieldReader in, Group group) throws CardFaultException {
    try {
      return group.fromCardBytes(in.bytes(group.elementBytes()));
    } catch (IllegalArgumentException e) {
      throw in.fault("has a value that is " + e.getMessage());
    }
  }

  static BigInteger scalar(FieldReader in, Group group) throws CardFaultException {
    BigInteger number = in.number(SCALAR_BYTES);
    if (number.compareTo(group.order()) >= 0) {
      throw in.fault("has a number that is not below the group's order");
    }
    return number;
  }
}
