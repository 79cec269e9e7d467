package org.veilcard.card;

/** What a card answers a gate. Later versions may add outcomes. */
public enum EntryOutcome {
  /** It has shown one of the candidates. */
  SHOWN(0),
  /** It entered at this gate less than 10 minutes ago, and that was never acknowledged. */
  UNFINISHED(0x10),
  /** The same, at another gate of this station. */
  UNFINISHED_ELSEWHERE(0x11),
  /** It entered this station less than 10 minutes ago. */
  PASSED_BACK(0x12),
  /** It holds none of the candidates, or has no token for them. */
  NOTHING_TO_SHOW(0x13),
  /** It would have to compute for seconds, and was not allowed to. */
  NOT_PREPARED(0x14),
  /** This entry, or the torn one that a retry asks about, is a free transfer. */
  TRANSFER(0x15),
  /** The torn request that a retry asks about has cost the card a token. */
  TOKEN_SPENT(0x16),
  /** It answered that torn request with a credential that has no tokens, and can do so again. */
  NOTHING_SPENT(0x17),
  /** Its last entry is not the one asked about, or it remembers none. */
  NO(0x18),
  /** Its last entry is later than an inspector asks. */
  YES(0x19);

  final int code;

  EntryOutcome(int code) {
    this.code = code;
  }
}
