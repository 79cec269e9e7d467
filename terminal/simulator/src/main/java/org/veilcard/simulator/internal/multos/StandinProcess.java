package org.veilcard.simulator.internal.multos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A running stand-in. It ends when it is closed, when nothing refers to it any more, or when the
 * end of this JVM closes its input.
 */
final class StandinProcess implements Closeable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final Process process;
  private final DataInputStream in;
  private final DataOutputStream out;
  private final Cleaner.Cleanable stop;

  StandinProcess(List<String> command) throws IOException {
    process = new ProcessBuilder(command).start();
    in = new DataInputStream(process.getInputStream());
    out = new DataOutputStream(process.getOutputStream());
    stop = CLEANER.register(this, process::destroyForcibly);
  }

  void send(Message message) throws IOException {
    try {
      message.write(out);
    } catch (IOException e) {
      throw died(e);
    }
  }

  Message receive() throws IOException {
    try {
      return Message.read(in);
    } catch (IOException e) {
      throw died(e);
    }
  }

  @Override
  public void close() {
    stop.clean();
    awaitEnd();
  }

  /** Quotes its last words, which are a sanitiser's report if it has one. */
  private IOException died(IOException cause) throws IOException {
    String report = awaitEnd() ? new String(process.getErrorStream().readAllBytes(), UTF_8) : "";
    close();
    return new IOException(("The simulated MULTOS card has stopped. " + report).strip(), cause);
  }

  private boolean awaitEnd() {
    try {
      return process.waitFor(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
