package org.veilcard.ticketing.gate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.time.InstantSource;
import java.util.Optional;
import org.veilcard.card.Transport;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.Outcome;
import org.veilcard.ticketing.sync.Upload;

/** A gate. It decides from its own folder; one thread may sync while another serves taps. */
public final class FareGate implements AutoCloseable {
  private final GateFolder folder;
  private final String name;
  private final InstantSource clock;
  private final OfficeLink office;
  private final FileChannel lock;
  private final Journal journal;
  private volatile AdmissionRules rules;

  public FareGate(GateFolder folder, InstantSource clock) {
    this(folder, clock, folder.identity().office());
  }

  /** A gate whose back office is not where its folder says. */
  public FareGate(GateFolder folder, InstantSource clock, URI address) {
    GateFolder.Identity identity = folder.identity();
    this.folder = folder;
    this.clock = clock;
    name = identity.name();
    office =
        new OfficeLink(
            new GateFolder.Identity(name, address, identity.key(), identity.certificate()));
    lock = folder.lock();
    try {
      rules = new AdmissionRules(folder.briefing(), folder.scratch());
      journal = new Journal(folder.journalFile());
      journal.reserveNonce(clock.instant());
    } catch (RuntimeException e) {
      unlock();
      throw e;
    }
  }

  public String name() {
    return name;
  }

  public Station station() {
    return rules.station();
  }

  public Journal journal() {
    return journal;
  }

  /**
   * Serves the card on the reader, journals the tap, and lets the card prepare its next one.
   *
   * @param open opens the barrier; the card may leave at any moment from then on
   * @param askToHold tells the rider that this tap will take seconds
   */
  public Outcome tap(Transport card, Runnable open, Runnable askToHold) {
    return serve(card, open, askToHold).outcome();
  }

  /** As {@link #tap}, for those who time taps. */
  public TapResult serve(Transport card, Runnable open, Runnable askToHold) {
    return new Tap(name, rules, journal, clock.instant(), open, askToHold).run(card);
  }

  /** Fetches the briefing, then sends the journal. Whatever fails, the next sync carries on. */
  public synchronized void sync() throws IOException {
    KeepsakeExchange.run(office, folder.path().resolve("keepsake.json"), journal);
    Optional<byte[]> news = office.briefing(PilotFiles.read(folder.briefingFile()));
    if (news.isPresent()) {
      AdmissionRules fresh =
          new AdmissionRules(Briefing.decode("The briefing", news.get()), folder.scratch());
      PilotFiles.write(folder.briefingFile(), news.get());
      rules = fresh;
    }
    boolean more = true;
    while (more) {
      more = sendPart();
    }
  }

  /** Sends one upload, and tells whether more records wait. */
  boolean sendPart() throws IOException {
    Upload upload = journal.unsent(clock.instant());
    office.upload(upload);
    journal.confirm(upload, clock.instant());
    return upload.backlog() > 0;
  }

  @Override
  public void close() {
    journal.close();
    unlock();
  }

  private void unlock() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
