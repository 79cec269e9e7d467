package org.veilcard.mechanisms.hash;

import static org.veilcard.mechanisms.PrivacyProperty.Degree.NO;
import static org.veilcard.mechanisms.PrivacyProperty.Degree.PARTLY;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.veilcard.credentials.spi.Octets;
import org.veilcard.mechanisms.PrivacyProperty;
import org.veilcard.mechanisms.spi.ClaimPositions;
import org.veilcard.mechanisms.spi.FieldHash;
import org.veilcard.mechanisms.spi.FreshBytes;
import org.veilcard.mechanisms.spi.Untrusted;

/**
 * The issuer signs the root of a binary tree over the claims' salted hashes. Decoys fill the tree
 * to a power of two, and the leaves are shuffled. The paths of several claims share their nodes.
 *
 * <p>Nodes are numbered as in a heap: the root is 1, and the children of k are 2k and 2k + 1.
 */
public final class MerkleMechanism extends KeyBoundMechanism<MerkleMechanism.Paths> {
  private static final int SALT_BYTES = 16;
  private static final int MOST_LEAVES = leavesFor(MOST_CLAIMS);

  /**
   * The ways from some claims to the root.
   *
   * @param positions of each claim, among the leaves
   * @param siblings the nodes that the claims do not give, in the order that {@link #climb} asks
   */
  record Paths(
      int leaves,
      List<Integer> positions,
      List<byte[]> salts,
      List<byte[]> siblings,
      byte[] signature) {}

  public MerkleMechanism() {
    super("merkle", Paths.class);
  }

  @Override
  public Map<PrivacyProperty, PrivacyProperty.Degree> properties() {
    return PrivacyProperty.row(PARTLY, NO, NO, NO);
  }

  @Override
  Paths attest(List<byte[]> messages, UnaryOperator<byte[]> sign) {
    int leaves = leavesFor(messages.size());
    List<Integer> shuffled = new ArrayList<>(IntStream.range(0, leaves).boxed().toList());
    Collections.shuffle(shuffled, FreshBytes.RANDOM);
    List<Integer> positions = shuffled.subList(0, messages.size());
    List<byte[]> salts = FreshBytes.list(messages.size(), SALT_BYTES);
    // A subtree without claims is never opened, so one random digest can stand for all of it.
    List<byte[]> decoys = new ArrayList<>();
    byte[][] tree =
        climb(
            leaves,
            placeLeaves(leaves, positions, salts, messages),
            noting(decoys, node -> FreshBytes.of(Octets.HASH_LENGTH)));
    return new Paths(leaves, positions, salts, decoys, sign.apply(digest(leaves, tree)));
  }

  @Override
  Paths narrow(Paths all, List<byte[]> messages, List<Integer> shown) {
    byte[][] tree = rebuild(all, messages);
    List<Integer> positions = ClaimPositions.pick(all.positions(), shown);
    SortedMap<Integer, byte[]> known = new TreeMap<>();
    positions.forEach(position -> known.put(position, tree[all.leaves() + position]));
    List<byte[]> siblings = new ArrayList<>();
    climb(all.leaves(), known, noting(siblings, node -> tree[node]));
    return new Paths(
        all.leaves(),
        positions,
        ClaimPositions.pick(all.salts(), shown),
        siblings,
        all.signature());
  }

  @Override
  void trace(Paths paths, List<byte[]> messages, SignatureCheck check) {
    check.require(digest(paths.leaves(), rebuild(paths, messages)), paths.signature());
  }

  private static byte[][] rebuild(Paths paths, List<byte[]> messages) {
    int leaves = paths.leaves();
    Untrusted.require(
        Integer.bitCount(leaves) == 1 && leaves > 0 && leaves <= MOST_LEAVES,
        "No tree has that number of leaves");
    requireOpenings(paths.salts(), messages, SALT_BYTES);
    Iterator<byte[]> siblings = paths.siblings().iterator();
    byte[][] tree =
        climb(
            leaves,
            placeLeaves(leaves, paths.positions(), paths.salts(), messages),
            node -> {
              Untrusted.require(siblings.hasNext(), "A path to the root lacks a node");
              return siblings.next();
            });
    Untrusted.require(!siblings.hasNext(), "A path to the root has a node too many");
    return tree;
  }

  /** Computes every node above the known leaves, and asks {@code missing} for their siblings. */
  private static byte[][] climb(
      int leaves, SortedMap<Integer, byte[]> known, IntFunction<byte[]> missing) {
    byte[][] tree = new byte[2 * leaves][];
    known.forEach((position, leaf) -> tree[leaves + position] = leaf);
    for (int node = leaves - 1; node >= 1; node--) {
      int left = 2 * node;
      int right = left + 1;
      if (tree[left] != null || tree[right] != null) {
        tree[left] = tree[left] != null ? tree[left] : missing.apply(left);
        tree[right] = tree[right] != null ? tree[right] : missing.apply(right);
        tree[node] = new FieldHash("node").bytes(tree[left]).bytes(tree[right]).digest();
      }
    }
    if (known.isEmpty()) {
      tree[1] = missing.apply(1);
    }
    return tree;
  }

  private static SortedMap<Integer, byte[]> placeLeaves(
      int leaves, List<Integer> positions, List<byte[]> salts, List<byte[]> messages) {
    List<byte[]> hashes =
        IntStream.range(0, messages.size())
            .mapToObj(
                i -> new FieldHash("leaf").bytes(salts.get(i)).bytes(messages.get(i)).digest())
            .toList();
    return ClaimPositions.place(positions, hashes, leaves);
  }

  private static IntFunction<byte[]> noting(List<byte[]> notes, IntFunction<byte[]> source) {
    return node -> {
      byte[] digest = source.apply(node);
      notes.add(digest);
      return digest;
    };
  }

  private static byte[] digest(int leaves, byte[][] tree) {
    return new FieldHash("root").number(leaves).bytes(tree[1]).digest();
  }

  private static int leavesFor(int claims) {
    return Math.max(Decoys.STEP, Integer.highestOneBit(2 * claims - 1));
  }
}
