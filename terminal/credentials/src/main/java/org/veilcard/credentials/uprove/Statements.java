package org.veilcard.credentials.uprove;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.Clauses;

/**
 * What a verifier asks of a showing beyond its disclosed values.
 *
 * @param scope that of a pseudonym on the Device's key; empty for none
 * @param committed the indices C of hidden attributes, in rising order
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier of bytes; nothing compares two.
public record Statements(byte[] scope, List<Integer> committed) {
  public static final Statements NONE = new Statements(new byte[0], List.of());

  public static Statements of(Clauses asked) {
    return new Statements(
        asked.scope().orElse("").getBytes(UTF_8),
        asked.committed().stream().map(AttributeRef::index).toList());
  }

  public boolean hasPseudonym() {
    return scope.length > 0;
  }
}
