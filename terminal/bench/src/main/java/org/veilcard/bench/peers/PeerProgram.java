package org.veilcard.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Objects;
import org.veilcard.credentials.Json;

/**
 * Another implementation, in a process of its own. It reads one JSON request a line, runs it once
 * and then {@code repeat} more times, and answers with a line that holds "result" or "error".
 */
public final class PeerProgram implements AutoCloseable {
  private final String name;
  private final Process process;
  private final Writer requests;
  private final BufferedReader replies;

  public PeerProgram(String name, Path program) throws IOException {
    this.name = name;
    process =
        new ProcessBuilder(program.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    requests = process.outputWriter(UTF_8);
    replies = process.inputReader(UTF_8);
  }

  /** Returns the result. */
  public JsonNode call(ObjectNode request) {
    try {
      requests.write(request + "\n");
      requests.flush();
      JsonNode reply = Json.parse(Objects.requireNonNull(replies.readLine(), name + " has exited"));
      if (reply.has("error")) {
        throw new IllegalStateException(name + ": " + reply.get("error").asText());
      }
      return Json.field(reply, "result");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Contender contender(ObjectNode request) {
    return new Contender(
        name,
        process.toHandle(),
        count -> {
          ObjectNode repeated = request.deepCopy().put("repeat", count - 1);
          return () -> call(repeated);
        });
  }

  @Override
  public void close() {
    process.destroy();
  }
}
