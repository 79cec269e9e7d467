package org.veilcard.server.bbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilcard.card.bbs.BbsDriver;
import org.veilcard.credentials.AttributeRef;
import org.veilcard.credentials.Disclosure;
import org.veilcard.credentials.Findings;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.RefusedException;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.Scheme;
import org.veilcard.credentials.Verifier;
import org.veilcard.credentials.bbs.BbsVerifyingKey;
import org.veilcard.server.format.Binding;
import org.veilcard.server.format.Candidate;
import org.veilcard.server.format.Holdings;
import org.veilcard.server.format.WireFormat;

/**
 * The compact form of a presented JSON Web Proof (draft-ietf-jose-json-web-proof):
 *
 * <pre>presentation header . issuer header . payloads, joined by ~ . proof</pre>
 *
 * <p>The two headers are those of the BBS draft, and the payloads are its messages. A hidden one is
 * left empty, as the card's secret always is, and a disclosed one of no bytes is written as _.
 */
public final class JwpFormat implements WireFormat {
  private static final String NO_BYTES = "_";

  /** For the service loader. */
  public JwpFormat() {}

  @Override
  public String name() {
    return "veilcard+jwp";
  }

  /** A pass has a proof of its own, which is not the draft's. */
  @Override
  public boolean carries(Request request) {
    return request.isPlain()
        && request.issuer().scheme() == Scheme.BBS
        && !request.issuer().type().isPass();
  }

  @Override
  public Disclosure verify(
      Request request, JsonNode presentation, Binding binding, Verifier verifier) {
    BbsVerifyingKey key = BbsVerifyingKey.of(request.issuer());
    String[] parts = presentation.asText().split("\\.", -1);
    if (parts.length != 4 || !Arrays.equals(decode(parts[1]), key.domain().header())) {
      throw new RefusedException("The presentation is not a JSON Web Proof of this type");
    }
    byte[] header = decode(parts[0]);
    if (!Json.parse(header, header.length).equals(header(binding))) {
      throw new RefusedException("The proof was made for another verifier or nonce");
    }
    String[] payloads = parts[2].split("~", -1);
    Map<Integer, byte[]> values = new TreeMap<>();
    IntStream.range(0, payloads.length)
        .filter(i -> !payloads[i].isEmpty())
        .forEach(
            i -> values.put(i, payloads[i].equals(NO_BYTES) ? new byte[0] : decode(payloads[i])));
    if (payloads.length != 1 + request.issuer().type().attributes().size()
        || !values.keySet().equals(request.clauses().only().disclosed())) {
      throw new RefusedException("The proof discloses other attributes than were asked for");
    }
    key.verify(key.entry(decode(parts[3]), header, values), header);
    Map<AttributeRef, byte[]> shown = new HashMap<>();
    values.forEach((index, value) -> shown.put(new AttributeRef(request.issuer(), index), value));
    return Disclosure.of(request, Findings.of(shown));
  }

  @Override
  public Optional<Candidate> match(JsonNode query, Holdings wallet) throws IOException {
    Request request =
        Request.fromJson(wallet.fetch(Json.text(Json.field(query, "meta"), REQUEST_URI)));
    if (!carries(request)) {
      throw new RefusedException(
          "The verifier asks for a JSON Web Proof of something that has none");
    }
    return Candidate.of(
        request,
        wallet,
        binding -> {
          byte[] header = header(binding).toString().getBytes(UTF_8);
          return TextNode.valueOf(
              compact(request, new BbsDriver().present(wallet.card().session(), request, header)));
        });
  }

  private static JsonNode header(Binding binding) {
    return Json.object()
        .put("alg", "BBS")
        .put("aud", binding.audience())
        .put("nonce", binding.nonce());
  }

  private static String compact(Request request, JsonNode entry) {
    JsonNode disclosed = entry.get("disclosed");
    String payloads =
        IntStream.rangeClosed(0, request.issuer().type().attributes().size())
            .mapToObj(Integer::toString)
            .map(index -> disclosed.has(index) ? payload(disclosed, index) : "")
            .collect(Collectors.joining("~"));
    return String.join(
        ".",
        encode(entry, "presentation_header"),
        encode(entry, "header"),
        payloads,
        encode(entry, "proof"));
  }

  private static String payload(JsonNode disclosed, String index) {
    return Json.text(disclosed, index).isEmpty() ? NO_BYTES : encode(disclosed, index);
  }

  private static String encode(JsonNode json, String field) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(Json.hex(json, field));
  }

  private static byte[] decode(String text) {
    try {
      return Base64.getUrlDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw new RefusedException("A part of the JSON Web Proof is not in base64url", e);
    }
  }
}
