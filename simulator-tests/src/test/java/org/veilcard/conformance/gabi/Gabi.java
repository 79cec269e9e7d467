package org.veilcard.conformance.gabi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.veilcard.bench.peers.PeerProgram;
import org.veilcard.credentials.Challenge;
import org.veilcard.credentials.CredentialClause;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Json;
import org.veilcard.credentials.Proof;
import org.veilcard.credentials.Request;
import org.veilcard.credentials.idemix.Commitment;
import org.veilcard.credentials.idemix.CredentialSigner;
import org.veilcard.credentials.idemix.History;
import org.veilcard.credentials.idemix.IdemixSigningKey;
import org.veilcard.credentials.idemix.IdemixVerifyingKey;
import org.veilcard.credentials.idemix.IssuerSignature;
import org.veilcard.credentials.spi.Octets;

/** gabi, in a process of its own, as an independent verifier, issuer and holder under one key. */
public final class Gabi implements AutoCloseable {
  private static final Path ROOT = Path.of(System.getProperty("veilcard.root"));

  /** Tests run in several JVMs, and none may overwrite a program that another is starting. */
  private static final Path PROGRAM =
      ROOT.resolve("build/gabi-judge-" + ProcessHandle.current().pid() + ".exe");

  private static boolean built;

  private final Issuer issuer;
  private final PeerProgram program;

  private Gabi(Issuer issuer) throws IOException {
    this.issuer = issuer;
    program = new PeerProgram("gabi", PROGRAM);
  }

  /** Starts gabi with an Idemix issuer's keys. Without Go, this skips the calling test. */
  public static Gabi start(Issuer issuer) {
    try {
      build();
      Gabi gabi = new Gabi(issuer);
      IdemixSigningKey key = gabi.key();
      gabi.call(
          Json.object()
              .put("op", "load")
              .put("public_key", key.verifyingKey().xml())
              .put("private_key", key.xml()));
      return gabi;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Returns gabi's verdict on a proof, as it stands in a proof file. */
  public boolean verifies(Proof proof) {
    return call(verifyRequest(proof)).booleanValue();
  }

  /** Returns gabi's verdict on its parts of a compound proof file, under the latest revocations. */
  boolean verifies(Request asked, JsonNode file) {
    ObjectNode request = Json.object().put("op", "verify");
    request.set("context", file.get("context"));
    request.set("nonce", file.get("nonce"));
    return call(withShown(request, asked).set("message", file.get("proofs"))).booleanValue();
  }

  /** Names the key, and any accumulator, of each credential that a request asks for. */
  static ObjectNode withShown(ObjectNode request, Request asked) {
    ArrayNode shown = request.putArray("shown");
    for (CredentialClause part : asked.clauses().parts()) {
      IdemixVerifyingKey key = (IdemixVerifyingKey) part.issuer().verifyingKey();
      ObjectNode credential = shown.addObject().put("public_key", key.xml());
      if (part.unrevoked()) {
        credential.put("nu", Json.base64(History.of(part.issuer()).latest()));
      }
    }
    return request;
  }

  /** Has gabi check a commitment and sign it, with the values as a card takes them. */
  public IssuerSignature issue(
      byte[] context, byte[] nonce, Commitment commitment, List<byte[]> values) {
    return IssuerSignature.fromJson(call(issueRequest(context, nonce, commitment, values)));
  }

  /** Has our issuer issue to gabi's holder, which checks the signature and keeps the credential. */
  public void receive(List<byte[]> values) {
    CredentialSigner issuance = key().begin(values);
    IssuerSignature signature = issuance.sign(commit(issuance));
    call(withValues(Json.object().put("op", "accept"), values).set("message", signature.toJson()));
  }

  /** Has gabi's holder answer a challenge with the credential from {@link #receive}. */
  public Proof prove(Challenge challenge) {
    Request asked = challenge.request();
    ObjectNode request = request("prove", asked.context(), challenge.nonce());
    ArrayNode disclosed = request.putArray("disclosed");
    asked.clauses().only().disclosed().forEach(disclosed::add);
    return Proof.of(asked, challenge.nonce(), call(request));
  }

  @Override
  public void close() {
    program.close();
  }

  IdemixSigningKey key() {
    return (IdemixSigningKey) issuer.signingKey();
  }

  Commitment commit(CredentialSigner issuance) {
    return Commitment.fromJson(call(request("commit", issuance.context(), issuance.nonce())));
  }

  static ObjectNode verifyRequest(Proof proof) {
    return request("verify", proof.context(), proof.nonce())
        .set("message", Json.parse(proof.toJson()).get("proofs"));
  }

  static ObjectNode issueRequest(
      byte[] context, byte[] nonce, Commitment commitment, List<byte[]> values) {
    return withValues(request("issue", context, nonce), values).set("message", commitment.toJson());
  }

  JsonNode call(ObjectNode request) {
    return program.call(request);
  }

  private static ObjectNode request(String op, byte[] context, byte[] nonce) {
    return Json.object()
        .put("op", op)
        .put("context", Json.base64(Octets.number(context)))
        .put("nonce", Json.base64(Octets.number(nonce)));
  }

  private static ObjectNode withValues(ObjectNode request, List<byte[]> values) {
    ArrayNode attributes = request.putArray("attributes");
    values.forEach(value -> attributes.add(Json.base64(Octets.number(value))));
    return request;
  }

  /** Windows needs the program's suffix, and other systems do not mind it. */
  private static synchronized void build() throws IOException, InterruptedException {
    if (built) {
      return;
    }
    Process go;
    try {
      go =
          new ProcessBuilder("go", "build", "-buildvcs=false", "-o", PROGRAM.toString(), ".")
              .directory(ROOT.resolve("simulator-tests/gabi").toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      assumeTrue(
          "1".equals(System.getenv("VEILCARD_FULL")), "gabi needs Go, which is not installed");
      throw e;
    }
    String output = new String(go.getInputStream().readAllBytes(), UTF_8);
    if (go.waitFor() != 0) {
      // An older Go, or one that cannot fetch modules, is as good as none.
      assumeTrue("1".equals(System.getenv("VEILCARD_FULL")), "Go cannot build gabi:\n" + output);
      throw new IOException("Go cannot build gabi:\n" + output);
    }
    PROGRAM.toFile().deleteOnExit();
    built = true;
  }
}
