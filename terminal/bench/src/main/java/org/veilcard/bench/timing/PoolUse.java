package org.veilcard.bench.timing;

import java.util.Optional;

/**
 * What a credential takes of a card's pool, in bytes, from the card's own account of free space.
 *
 * @param available what was free before issuing
 * @param credential the issuer's key, the attributes and any signature; no token
 * @param perShowing what each further unlinkable showing needs: a token, a prepared showing, or
 *     both
 * @param headroom what must be free besides, while the last showing is prepared
 */
public record PoolUse(long available, long credential, long perShowing, long headroom) {
  /** With prepared showings, each of which adds that many bytes and may start as a token's copy. */
  PoolUse prepared(long bytes, boolean copiesToken) {
    return new PoolUse(available, credential, perShowing + bytes, copiesToken ? perShowing : 0);
  }

  public PoolUse inPoolOf(long bytes) {
    return new PoolUse(bytes, credential, perShowing, headroom);
  }

  /** How many showings the pool holds beside the credential; empty if they need no room. */
  public Optional<Long> capacity() {
    return perShowing <= 0
        ? Optional.empty()
        : Optional.of(Math.max(0, available - credential - headroom) / perShowing);
  }
}
