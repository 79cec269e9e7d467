package org.veilcard.simulator.internal.multos;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.Quirk;
import org.veilcard.simulator.meter.WorkCounter;
import org.veilcard.simulator.spi.Machine;
import org.veilcard.simulator.spi.PowerCutException;

/** The MULTOS card on the stand-in. Its sections are the card's static variables, by name. */
public final class MultosMachine implements Machine {
  private static final int MAX_STATIC_BYTES = 32_768;
  private static final int PAGE_BYTES = 256;

  private final StandinProcess standin;
  private final Coprocessor coprocessor = new Coprocessor();
  private final Map<String, int[]> wear = new HashMap<>();
  private final Map<String, byte[]> asLoaded;
  private long persistentWrites;

  MultosMachine(List<String> command, boolean curves) throws IOException {
    standin = new StandinProcess(command);
    if (!curves) {
      call(Message.of(Message.NO_CURVES));
    }
    asLoaded = save();
  }

  /** A blank card. The first one of a build takes a few seconds to compile. */
  public static Machine start(CardSpec spec) throws IOException {
    if (spec.poolPages() * PAGE_BYTES >= MAX_STATIC_BYTES) {
      throw new IllegalArgumentException(
          "a pool of %d pages does not fit in the %d bytes of a MULTOS card's static memory"
              .formatted(spec.poolPages(), MAX_STATIC_BYTES));
    }
    return new MultosMachine(List.of(Programs.of(spec).toString()), !spec.has(Quirk.NO_CURVES));
  }

  @Override
  public boolean countsCodeAsDocumented() throws IOException {
    return Programs.builtByReferenceCompiler();
  }

  @Override
  public void reset() throws IOException {
    call(Message.of(Message.RESET));
  }

  @Override
  public byte[] process(byte[] command, WorkCounter counter) throws IOException {
    // A command that is cut to fit a field is still too long for the card.
    byte[] apdu = Arrays.copyOf(command, Math.min(command.length, Message.MAX_FIELD));
    return call(
        Message.of(Message.COMMAND, apdu),
        notice -> {
          if (notice.type() == Message.COUNT) {
            counter.add(notice.text(0), notice.text(1), notice.integer(2));
          } else {
            recordWrite(notice.text(0), notice.integer(1), notice.integer(2));
          }
        });
  }

  @Override
  public Map<String, byte[]> save() throws IOException {
    Map<String, byte[]> sections = new TreeMap<>();
    call(Message.of(Message.SAVE), variable -> sections.put(variable.text(0), variable.bytes(1)));
    return sections;
  }

  /** A variable that is new, or has grown at its end, keeps the bytes that it is loaded with. */
  @Override
  public void load(Map<String, byte[]> sections) throws IOException {
    sections.forEach(
        (name, bytes) -> {
          byte[] variable = asLoaded.get(name);
          if (variable == null) {
            throw new IllegalArgumentException("it has an unknown section " + name);
          }
          if (bytes.length > variable.length) {
            throw new IllegalArgumentException(
                "section %s has %d bytes, not %d".formatted(name, bytes.length, variable.length));
          }
        });
    for (Map.Entry<String, byte[]> variable : asLoaded.entrySet()) {
      byte[] bytes = variable.getValue().clone();
      byte[] saved = sections.getOrDefault(variable.getKey(), bytes);
      System.arraycopy(saved, 0, bytes, 0, saved.length);
      call(Message.of(Message.LOAD, Message.field(variable.getKey()), bytes));
    }
    reset();
  }

  @Override
  public void supplyRandom(byte[] bytes) {
    coprocessor.supplyRandom(bytes);
  }

  @Override
  public void seedRandom(long seed) {
    coprocessor.seedRandom(seed);
  }

  @Override
  public void cutPowerAfter(long writes, boolean torn) throws IOException {
    int countdown = (int) Math.min(writes, Integer.MAX_VALUE);
    call(Message.of(Message.ARM_CUT, Message.field(countdown), Message.field(torn ? 1 : 0)));
  }

  @Override
  public long persistentWrites() {
    return persistentWrites;
  }

  @Override
  public Map<String, int[]> wear() {
    Map<String, int[]> copy = new TreeMap<>();
    wear.forEach((name, cells) -> copy.put(name, cells.clone()));
    return copy;
  }

  @Override
  public void close() {
    standin.close();
  }

  private void recordWrite(String name, int offset, int length) {
    persistentWrites++;
    byte[] variable = asLoaded.get(name);
    if (variable != null) { // A commit has none.
      int[] cells = wear.computeIfAbsent(name, unused -> new int[variable.length]);
      for (int i = offset; i < offset + length; i++) {
        cells[i]++;
      }
    }
  }

  private void call(Message request) throws IOException {
    call(request, notice -> {});
  }

  /** Notices are passed on at the end, so that a listener that throws leaves the pipe in step. */
  private byte[] call(Message request, Consumer<Message> listener) throws IOException {
    List<Message> notices = new ArrayList<>();
    standin.send(request);
    while (true) {
      Message message = standin.receive();
      switch (message.type()) {
        case Message.VARIABLE, Message.WROTE, Message.COUNT -> notices.add(message);
        case Message.DONE, Message.POWER_CUT, Message.ABEND -> {
          notices.forEach(listener);
          return result(message);
        }
        default -> standin.send(coprocessor.answer(message));
      }
    }
  }

  private static byte[] result(Message end) throws IOException {
    if (end.type() == Message.POWER_CUT) {
      throw new PowerCutException();
    }
    if (end.type() == Message.ABEND) {
      throw new IOException("The MULTOS card abended " + end.text(0) + ".");
    }
    return end.bytes(0);
  }
}
