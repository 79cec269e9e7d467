package org.veilcard.ticketing.office;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.veilcard.card.LossCode;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.sync.Keepsake;

/**
 * Makes going back to a backup safe. The office leaves a sealed record of what must never be
 * forgotten with every gate, and takes back from it whatever its database lacks. Since the gates
 * may have missed the last minutes, a restored office also admits no account or gate until it is
 * told to.
 */
public final class Recovery {
  private static final String RESTORE = "restore";
  private static final String ACTOR = "(gates' record)";

  /** A gate that may sync. The hash of its key is of no use to the others. */
  public record GateKey(String name, String station, String keyHash) {}

  /** What a {@link Keepsake} holds. Nothing in it names a rider or a member of staff. */
  public record Memory(
      List<String> revocations,
      List<String> lostCodes,
      List<GateKey> gates,
      List<Seasons.Published> seasons) {}

  private final Office office;
  private final Database database;
  private final Revocations revocations;

  Recovery(Office office, Database database) {
    this.office = office;
    this.database = database;
    revocations = new Revocations(database);
  }

  /** Copies the pilot while it is in use. The copy has no rider's letter, and is suspended. */
  public void backUp(Path target) {
    revocations.key();
    office.pilot().copyTo(target, file -> database.copyTo(file, Recovery::prepareBackup));
  }

  private static void prepareBackup(Database copy) {
    copy.change("UPDATE card SET first_pin = '', first_holder_code = ''");
    suspendAll(copy);
  }

  /** Treats this database as just restored, whatever it was copied with. */
  public void begin() {
    suspendAll(database);
  }

  private static void suspendAll(Database database) {
    database.inOneStep(
        h -> {
          h.execute("UPDATE staff SET suspended = TRUE");
          h.execute("UPDATE gate SET suspended = TRUE WHERE key_hash IS NOT NULL");
          h.execute("DELETE FROM staff_session");
          database.set(RESTORE, Secrets.random(8));
        });
  }

  /** Whether this office is known to have gone back to a backup at some time. */
  public boolean wasRestored() {
    return database.setting(RESTORE).isPresent();
  }

  /** What gates should now keep. */
  public Keepsake keepsake() {
    Memory memory =
        new Memory(
            revocations.all(),
            office.riders().lostCodes(),
            database.list(
                GateKey.class, "SELECT * FROM gate WHERE key_hash IS NOT NULL ORDER BY name"),
            office.seasons().published(LocalDate.EPOCH));
    String content = new String(PilotFiles.encode(memory), UTF_8);
    return new Keepsake(database.setting(RESTORE).orElse(""), content, revocations.seal(content));
  }

  /** Takes in what an earlier keepsake has and the database lacks. */
  public void recall(Keepsake keepsake) {
    if (!Secrets.same(keepsake.seal(), revocations.seal(keepsake.content()))) {
      if (!keepsake.equals(Keepsake.NONE)) {
        recallUnsealed(memoryOf(keepsake));
      }
      return;
    }
    Memory memory = memoryOf(keepsake);
    database.inOneStep(
        h -> {
          // All of these only ever grow, so a database that lacks one has gone back in time.
          long recalled =
              recallRevocations(memory.revocations())
                  + recallLostCodes(memory.lostCodes())
                  + memory.gates().stream().filter(office.gates()::recall).count()
                  + memory.seasons().stream().filter(office.seasons()::merge).count();
          if (recalled > 0) {
            database.set(RESTORE, Secrets.random(8));
            office
                .trail()
                .record(ACTOR, "Restore", "Records that the database lacked: " + recalled);
          }
        });
  }

  private static Memory memoryOf(Keepsake keepsake) {
    return PilotFiles.decode("The keepsake", keepsake.content().getBytes(UTF_8), Memory.class);
  }

  /**
   * A backup from before the first seal cannot tell a true keepsake from a false one. It takes only
   * the loss codes of its own cards, which nobody but their riders could have known.
   */
  private void recallUnsealed(Memory memory) {
    Set<String> hashes =
        Set.copyOf(
            database.column(
                String.class, "SELECT loss_hash FROM card WHERE loss_hash IS NOT NULL"));
    recallLostCodes(
        memory.lostCodes().stream()
            .filter(code -> hashes.contains(LossCode.parse(code).hash()))
            .toList());
    office.trail().record(ACTOR, "Record not recognised", "Only its loss codes were taken");
  }

  private long recallRevocations(List<String> digests) {
    Set<String> news = new HashSet<>(digests);
    revocations.all().forEach(news::remove);
    if (!news.isEmpty()) {
      news.forEach(revocations::add);
      office
          .gates()
          .revokeKeys(news)
          .forEach(name -> office.trail().record(ACTOR, "Gate revoked", name));
      office
          .staff()
          .removeRevoked(news)
          .forEach(name -> office.trail().record(ACTOR, "Account removed", name));
      office.riders().search("").stream()
          .filter(rider -> news.contains(revocations.ofRider(rider.id())))
          .forEach(rider -> office.riderData().erase(rider.id(), ACTOR));
    }
    return news.size();
  }

  private long recallLostCodes(List<String> codes) {
    Set<String> news = new HashSet<>(codes);
    office.riders().lostCodes().forEach(news::remove);
    news.forEach(code -> office.riders().block(LossCode.parse(code)));
    return news.size();
  }
}
