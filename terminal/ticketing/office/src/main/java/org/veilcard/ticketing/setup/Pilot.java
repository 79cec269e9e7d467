package org.veilcard.ticketing.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.veilcard.card.Operator;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Progress;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.SafeFiles;
import org.veilcard.credentials.Scheme;
import org.veilcard.ticketing.PilotException;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.database.Database;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.TariffFolder;
import org.veilcard.ticketing.gtfs.GtfsImport;
import org.veilcard.ticketing.sync.Briefing;
import org.veilcard.ticketing.sync.KeyFiles;

/** An operator's folder. Its files are read when they are needed, so an edit needs no restart. */
public final class Pilot {
  /** The scheme of passes, unless the operator chooses another. */
  public static final Scheme DEFAULT_SCHEME = Scheme.BBS;

  /** The database's setting that remembers such a choice. */
  public static final String CHOSEN_SCHEME = "pass_scheme";

  private static final String SETTINGS = "pilot.json";
  private static final String DATABASE = "office.db";
  private static final String NOTES = "import-notes.txt";
  private static final String PRIVATE = "keys";
  private static final String PUBLIC = "public";
  private static final String PASS = "pass";
  private static final String RIDES = "rides";

  private final Path folder;
  private final TariffFolder tariffFolder;
  private final Map<Path, Issuer> issuers = new ConcurrentHashMap<>();
  private final Map<Integer, String> fingerprints = new ConcurrentHashMap<>();

  private Pilot(TariffFolder tariffFolder) {
    this.folder = tariffFolder.path();
    this.tariffFolder = tariffFolder;
  }

  public static Pilot open(Path folder) {
    return open(folder, UTF_8);
  }

  /** For a folder whose tariff was saved in this encoding, without a byte order mark. */
  public static Pilot open(Path folder, Charset tariffEncoding) {
    if (!Files.exists(folder.resolve(SETTINGS))) {
      throw new PilotException(
          folder + " is not a pilot's folder. Make one with: veilcard pilot init");
    }
    return new Pilot(new TariffFolder(folder, tariffEncoding));
  }

  /** Fills a new folder. Nothing is written until the slow search for primes is over. */
  public static Pilot create(
      Path folder,
      GtfsImport feed,
      Scheme passScheme,
      boolean demoKeys,
      InstantSource time,
      Progress progress) {
    SafeFiles.requireVacant(folder);
    Season season = Season.starting(1, LocalDate.ofInstant(time.instant(), feed.timeZone()));
    Pilot pilot = new Pilot(new TariffFolder(folder, UTF_8));
    pilot.makeKeys(season, passScheme, demoKeys, progress);
    Operator.create(pilot.fleetKeys());
    pilot.tariffFolder.create(feed.tariff());
    PilotFiles.write(
        pilot.notesFile(),
        feed.notes().stream().map(note -> note + "\n").collect(joining()).getBytes(UTF_8));
    try (Database database = Database.sqlite(pilot.databaseFile())) {
      database.set(CHOSEN_SCHEME, passScheme.toString());
    }
    PilotFiles.write(
        folder.resolve(SETTINGS),
        new Settings(feed.operator(), feed.timeZone(), demoKeys, List.of(season)));
    return pilot;
  }

  /** Makes and saves the keys of a season that the settings do not name yet. */
  public void makeKeys(Season season, Scheme passScheme, boolean demo, Progress progress) {
    if (passScheme.has(Capability.TOKENS)
        || !passScheme.has(Capability.PREPARATION)
        || passScheme.isWeak()) {
      throw new PilotException(
          passScheme + " cannot carry a pilot's passes. Choose bbs or idemix-2048.");
    }
    BiFunction<Scheme, CredentialType, Issuer> maker =
        (scheme, type) ->
            demo ? Issuer.demo(scheme, type) : Issuer.generate(scheme, type, progress);
    Map<String, Issuer> made =
        Map.of(
            PASS,
            maker.apply(passScheme, season.passType(passScheme)),
            RIDES,
            maker.apply(Scheme.UPROVE_P256, season.rideKeyType()));
    PilotFiles.createFolder(folder);
    made.forEach(
        (kind, issuer) -> {
          // Anything here is from an interrupted try.
          PilotFiles.delete(issuerFolder(PRIVATE, kind, season));
          PilotFiles.delete(issuerFolder(PUBLIC, kind, season));
          issuer.save(issuerFolder(PRIVATE, kind, season));
          issuer.publicHalf().save(issuerFolder(PUBLIC, kind, season));
        });
  }

  /** Changes keys, unless another process or thread is doing so in this folder. */
  public <T> T whileRotating(Supplier<T> rotation) {
    Path file = folder.resolve("rotation.lock");
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (channel.tryLock() == null) {
        throw new OverlappingFileLockException();
      }
      return rotation.get();
    } catch (OverlappingFileLockException e) {
      throw new PilotException(
          "Another rotation is running in " + folder + ", so this one changed nothing.", e);
    } catch (IOException e) {
      throw new PilotException("Cannot lock " + file + ": " + SafeFiles.reason(e) + ".", e);
    }
  }

  /** Enters a season whose keys have been made. Older seasons end by {@code oldUntil}. */
  public void addSeason(Season season, LocalDate oldUntil) {
    Settings old = settings();
    List<Season> seasons =
        Stream.concat(
                old.seasons().stream().map(each -> each.endingBy(oldUntil)), Stream.of(season))
            .toList();
    PilotFiles.write(
        folder.resolve(SETTINGS),
        new Settings(old.operator(), old.timeZone(), old.demoKeys(), seasons));
  }

  public Path folder() {
    return folder;
  }

  public Path databaseFile() {
    return folder.resolve(DATABASE);
  }

  /** What the import could not honour, in full. */
  public Path notesFile() {
    return folder.resolve(NOTES);
  }

  /** The {@link Operator} folder, with the keys by which cards know gates and desks. */
  public Path fleetKeys() {
    return folder.resolve(PRIVATE).resolve("fleet");
  }

  public Settings settings() {
    return PilotFiles.read(folder.resolve(SETTINGS), Settings.class);
  }

  public TariffFolder tariffFolder() {
    return tariffFolder;
  }

  /**
   * For a run on a scratch database, which tries the tariff as edited and puts nothing in force.
   */
  public Pilot forTrial() {
    return new Pilot(tariffFolder.forTrial());
  }

  public Issuer passIssuer(Season season) {
    return issuers.computeIfAbsent(issuerFolder(PRIVATE, PASS, season), Issuer::open);
  }

  public Issuer rideIssuer(Season season, Area area) {
    return issuers
        .computeIfAbsent(issuerFolder(PRIVATE, RIDES, season), Issuer::open)
        .derive(season.rideType(area));
  }

  /** Tells this folder's keys for a season from those that another copy may have made for it. */
  public String fingerprint(Season season) {
    return fingerprints.computeIfAbsent(
        season.number(),
        number -> PublicIssuer.open(issuerFolder(PUBLIC, RIDES, season)).keyFingerprint());
  }

  public Briefing.SeasonKeys publicKeys(Season season) {
    return new Briefing.SeasonKeys(
        season,
        KeyFiles.of(PilotFiles.list(issuerFolder(PUBLIC, PASS, season))),
        KeyFiles.of(PilotFiles.list(issuerFolder(PUBLIC, RIDES, season))));
  }

  public KeyFiles gateKeyFiles() {
    return KeyFiles.of(List.of(fleetKeys().resolve("gate.json")));
  }

  /** Writes what riders need to audit their cards: every type's public half, and the fleet's. */
  public void publish(Path target) {
    SafeFiles.requireVacant(target);
    List<Area> areas =
        tariffFolder.tariff().products().stream()
            .filter(p -> !p.isPass())
            .map(Product::area)
            .distinct()
            .toList();
    for (Season season : settings().seasons()) {
      PublicIssuer.open(issuerFolder(PUBLIC, PASS, season))
          .save(target.resolve(PASS + "-" + season.number()));
      PublicIssuer rides = PublicIssuer.open(issuerFolder(PUBLIC, RIDES, season));
      for (Area area : areas) {
        PublicIssuer type = rides.derive(season.rideType(area));
        type.save(
            target.resolve(RIDES + "-" + season.number() + "-" + type.typeId().substring(0, 8)));
      }
    }
    SafeFiles.create(
        target.resolve("published.json"), PilotFiles.read(fleetKeys().resolve("published.json")));
  }

  /**
   * Copies the keys and the tariff, and no letters. The copy is a pilot's folder once it has
   * settings, which come last.
   *
   * @param database writes the database to the file that it is given
   */
  public void copyTo(Path target, Consumer<Path> database) {
    SafeFiles.requireVacant(target);
    byte[] settings = PilotFiles.read(folder.resolve(SETTINGS));
    database.accept(PilotFiles.createFolder(target).resolve(DATABASE));
    Stream.of(PRIVATE, PUBLIC, NOTES)
        .filter(name -> Files.exists(folder.resolve(name)))
        .forEach(name -> PilotFiles.copy(folder.resolve(name), target.resolve(name)));
    tariffFolder.copyTo(target);
    PilotFiles.write(target.resolve(SETTINGS), settings);
  }

  private Path issuerFolder(String half, String kind, Season season) {
    return folder.resolve(half).resolve(kind + "-" + season.number());
  }
}
