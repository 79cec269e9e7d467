package org.veilcard.mechanisms;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilcard.credentials.RefusedException;

/** Verifies presentations under one issuer's key. */
public interface ClaimsVerifier {
  /** A presentation, with the query that it should answer. */
  record Submission(byte[] presentation, ClaimQuery query) {}

  /**
   * The verdicts on a batch, each under the position of its submission.
   *
   * @param accepted the disclosed claims of each valid presentation
   * @param refused the reason for each of the others
   */
  record BatchResult(
      SortedMap<Integer, Map<String, String>> accepted, SortedMap<Integer, String> refused) {}

  /**
   * Returns the claims that the query asked for. Use a query once: a second use would accept a
   * recording of the first answer.
   *
   * @throws RefusedException for anything but a valid answer to this query
   */
  Map<String, String> verify(byte[] presentation, ClaimQuery query);

  /** Verifies many presentations, and names the bad ones. {@code ps} does so faster than singly. */
  default BatchResult verifyAll(List<Submission> batch) {
    BatchResult result = new BatchResult(new TreeMap<>(), new TreeMap<>());
    for (int i = 0; i < batch.size(); i++) {
      try {
        result.accepted().put(i, verify(batch.get(i).presentation(), batch.get(i).query()));
      } catch (RefusedException e) {
        result.refused().put(i, String.valueOf(e.getMessage()));
      }
    }
    return result;
  }
}
