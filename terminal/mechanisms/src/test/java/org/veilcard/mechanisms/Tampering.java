package org.veilcard.mechanisms;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.veilcard.credentials.spi.Octets;

/** Edits credentials and presentations, in CBOR or in SD-JWT's compact form. */
final class Tampering {
  private static final ObjectMapper CBOR = new CBORMapper();
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The two items of a CBOR form. */
  record Tree(JsonNode label, ArrayNode body) {
    static Tree of(byte[] bytes) {
      try {
        List<JsonNode> items = CBOR.readerFor(JsonNode.class).<JsonNode>readValues(bytes).readAll();
        return new Tree(items.get(0), (ArrayNode) items.get(1));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    byte[] bytes() {
      try {
        return Octets.join(CBOR.writeValueAsBytes(label), CBOR.writeValueAsBytes(body));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    boolean holdsAToken() {
      return body.get(0).isTextual();
    }
  }

  private Tampering() {}

  static boolean isCompact(byte[] bytes) {
    return bytes[0] == 'e' && bytes[1] == 'y';
  }

  /** Returns the claims, each as an array that starts with its name and its value. */
  static List<ArrayNode> claimsIn(byte[] bytes) {
    List<ArrayNode> found = new ArrayList<>();
    editClaims(bytes, found::addAll);
    return found;
  }

  static ArrayNode named(List<ArrayNode> claims, String name) {
    return claims.stream()
        .filter(each -> each.get(0).asText().equals(name))
        .findAny()
        .orElseThrow();
  }

  static byte[] editClaims(byte[] bytes, Consumer<List<ArrayNode>> edit) {
    if (isCompact(bytes)) {
      return editDisclosures(new String(bytes, UTF_8), edit).getBytes(UTF_8);
    }
    Tree tree = Tree.of(bytes);
    if (tree.holdsAToken()) {
      tree.body.set(0, editDisclosures(tree.body.get(0).asText(), edit));
    } else {
      List<ArrayNode> claims = new ArrayList<>();
      tree.body.get(0).forEach(claim -> claims.add((ArrayNode) claim));
      edit.accept(claims);
      ((ArrayNode) tree.body.get(0)).removeAll().addAll(claims);
    }
    return tree.bytes();
  }

  /** Returns a credential with another's secret in place of its own. */
  static byte[] withSecretOf(byte[] donor, byte[] credential) {
    Tree tree = Tree.of(credential);
    JsonNode given = Tree.of(donor).body.get(1);
    if (tree.holdsAToken()) {
      tree.body.set(1, given);
    } else {
      ((ArrayNode) tree.body.get(1)).set(0, given.get(0));
    }
    return tree.bytes();
  }

  /** Returns one copy for each field that is changed, and for each list that loses an item. */
  static List<byte[]> withEachPartChanged(byte[] presentation) {
    if (isCompact(presentation)) {
      return IntStream.iterate(5, at -> at < presentation.length - 2, at -> at + 37)
          .mapToObj(
              at -> {
                byte[] changed = presentation.clone();
                changed[at] = (byte) (changed[at] == 'A' ? 'Q' : 'A');
                return changed;
              })
          .toList();
    }
    return replacing(presentation, Tampering::changes);
  }

  /** Returns one copy for each replacement that is offered for a node. */
  static List<byte[]> replacing(byte[] bytes, Function<JsonNode, List<JsonNode>> replacements) {
    Tree tree = Tree.of(bytes);
    List<byte[]> copies = new ArrayList<>();
    visit(tree.body, replacements, () -> copies.add(tree.bytes()));
    return copies;
  }

  private static void visit(
      ArrayNode array, Function<JsonNode, List<JsonNode>> replacements, Runnable changed) {
    for (int i = 0; i < array.size(); i++) {
      JsonNode original = array.get(i);
      for (JsonNode replacement : replacements.apply(original)) {
        array.set(i, replacement);
        changed.run();
      }
      array.set(i, original);
      if (original instanceof ArrayNode inner) {
        visit(inner, replacements, changed);
      }
    }
  }

  private static List<JsonNode> changes(JsonNode node) {
    List<JsonNode> changes = new ArrayList<>(List.of(JSON.nullNode()));
    if (node instanceof BinaryNode binary && binary.binaryValue().length > 0) {
      byte[] flipped = binary.binaryValue().clone();
      flipped[flipped.length - 1] ^= 1;
      changes.add(new BinaryNode(flipped));
    } else if (node.isInt()) {
      changes.add(JSON.valueToTree(node.intValue() + 1));
      changes.add(JSON.valueToTree(~node.intValue()));
    } else if (node.isNumber()) {
      changes.add(JSON.valueToTree(node.bigIntegerValue().add(ONE)));
      changes.add(JSON.valueToTree(node.bigIntegerValue().not()));
    } else if (node instanceof ArrayNode array && !array.isEmpty()) {
      ArrayNode shorter = array.deepCopy();
      shorter.remove(0);
      changes.addAll(List.of(shorter, array.deepCopy().add(array.get(0))));
    }
    return changes;
  }

  private static String editDisclosures(String token, Consumer<List<ArrayNode>> edit) {
    List<String> parts = List.of(token.split("~", -1));
    List<ArrayNode> claims = new ArrayList<>();
    try {
      for (String disclosure : parts.subList(1, parts.size() - 1)) {
        ArrayNode claim = (ArrayNode) JSON.readTree(Base64.getUrlDecoder().decode(disclosure));
        JsonNode salt = claim.remove(0);
        claims.add(claim.add(salt));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    edit.accept(claims);
    StringBuilder edited = new StringBuilder(parts.get(0)).append('~');
    for (ArrayNode claim : claims) {
      ArrayNode saltFirst =
          JSON.createArrayNode().add(claim.get(2)).add(claim.get(0)).add(claim.get(1));
      byte[] json = saltFirst.toString().getBytes(UTF_8);
      edited.append(Base64.getUrlEncoder().withoutPadding().encodeToString(json)).append('~');
    }
    return edited.append(parts.get(parts.size() - 1)).toString();
  }
}
