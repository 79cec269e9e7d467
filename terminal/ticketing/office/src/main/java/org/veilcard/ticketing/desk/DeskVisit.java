package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.CardProgress;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Capability;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.PublicIssuer;
import org.veilcard.credentials.Request;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.fares.Ticket;
import org.veilcard.ticketing.office.Office;
import org.veilcard.ticketing.office.Sale;
import org.veilcard.ticketing.setup.Pilot;
import org.veilcard.ticketing.setup.Settings;

/** Brings a card, which is open to the desk, into line with what its rider has bought. */
final class DeskVisit {
  private final Office office;
  private final Pilot pilot;
  private final Settings settings;
  private final Card card;
  private final String rider;
  private final Consumer<String> progress;
  private final List<String> done = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  DeskVisit(Office office, Card card, String rider, Consumer<String> progress) {
    this.office = office;
    this.card = card;
    this.rider = rider;
    this.progress = progress;
    pilot = office.pilot();
    settings = pilot.settings();
  }

  /** Delivers, clears out, and prepares every ride and up to {@code showings} for a pass. */
  Receipt complete(int showings) throws IOException {
    if (deliver()) {
      removeWhatIsOver();
    } else {
      warnings.add(
          "The card is full. The rest of the sale is kept, and comes with a later top-up.");
    }
    List<StoredCredential> held = card.list().value();
    Map<String, Request> requests = new HashMap<>();
    for (Sale sale : office.sales().of(rider)) {
      PublicIssuer issuer = issuer(sale).publicHalf();
      requests.put(
          issuer.typeId(), sale.isPass() ? Season.passRequest(issuer) : Season.rideRequest(issuer));
    }
    // Rides go first: a pass takes whatever room they leave.
    for (boolean rides : List.of(true, false)) {
      for (StoredCredential credential : held) {
        Request request = requests.get(credential.typeId());
        if (request != null && credential.scheme().has(Capability.TOKENS) == rides) {
          prepare(credential, request, rides ? credential.tokens() : showings);
        }
      }
    }
    return new Receipt(
        done.isEmpty() ? List.of("The card holds no ticket.") : done, warnings, List.of());
  }

  /** Delivers the unfinished sales, and tells whether they all fitted. */
  boolean deliver() throws IOException {
    List<Sale> unfinished =
        office.sales().of(rider).stream()
            .filter(sale -> !sale.delivered())
            .sorted(Comparator.comparing(Sale::expiry))
            .toList();
    for (Sale sale : unfinished) {
      if (!fits(() -> issue(sale))) {
        makeRoom();
        if (!fits(() -> issue(sale))) {
          return false;
        }
      }
      office.sales().markDelivered(sale);
      done.add(
          "Delivered %s for %s, valid until %s."
              .formatted(
                  sale.isPass() ? "a pass" : new Ticket.Rides(sale.rides()),
                  sale.area().summary(),
                  sale.expiry()));
    }
    return true;
  }

  /** Doing this twice is harmless: a pass replaces itself, and the card counts a batch of rides. */
  private void issue(Sale sale) throws IOException {
    Batch batch = new Batch(Secrets.shortDigest(sale.reference()), Math.max(1, sale.rides()));
    Map<String, Object> values =
        sale.isPass()
            ? Map.of(
                Season.AREA, sale.area().label(),
                Season.EXPIRY, sale.expiry())
            : Season.RIDE_VALUES;
    progress.accept("Issuing.");
    card.issue(issuer(sale), values, batch, report("Issuing"));
  }

  /**
   * Prepared showings of a pass can be made again, and a credential without rides is only a slot.
   */
  private void makeRoom() throws IOException {
    Set<String> awaited =
        office.sales().of(rider).stream()
            .filter(sale -> !sale.delivered())
            .map(sale -> issuer(sale).publicHalf().typeId())
            .collect(Collectors.toSet());
    for (StoredCredential credential : card.list().value()) {
      Optional<Season> season = season(credential);
      if (season.isPresent() && !credential.scheme().has(Capability.TOKENS)) {
        card.discardPrepared(passRequest(season.get()));
      } else if (season.isPresent()
          && credential.tokens() == 0
          && !awaited.contains(credential.typeId())) {
        card.remove(credential.typeId());
      }
    }
  }

  /** An expired pass would cost a showing at every tap before a ride got its turn. */
  private void removeWhatIsOver() throws IOException {
    Optional<Sale> valid = new Till(office).validPass(rider);
    for (StoredCredential credential : card.list().value()) {
      Optional<Season> season = season(credential);
      if (season.isPresent() && isOver(credential, season.get(), valid)) {
        card.remove(credential.typeId());
      }
    }
  }

  private boolean isOver(StoredCredential credential, Season season, Optional<Sale> validPass)
      throws IOException {
    if (!season.isLive(office.today())) {
      return true;
    }
    if (credential.scheme().has(Capability.TOKENS)) {
      return credential.tokens() == 0;
    }
    if (validPass.isPresent()) {
      return season.number() < validPass.get().season();
    }
    // The card has the last word, since a database that was restored may lack a renewal.
    return card.show(passRequest(season)).disclosure().date(Season.EXPIRY).isBefore(office.today());
  }

  private void prepare(StoredCredential credential, Request request, int wanted)
      throws IOException {
    AtomicInteger ready =
        new AtomicInteger(
            credential.shelves().stream()
                .filter(shelf -> shelf.disclosed().equals(request.disclosed()))
                .mapToInt(StoredCredential.Shelf::count)
                .sum());
    if (ready.get() < wanted) {
      progress.accept("Preparing showings.");
      fits(
          () ->
              ready.addAndGet(
                  card.prepare(request, wanted - ready.get(), report("Preparing showings"))
                      .value()));
    }
    done.add(
        credential.scheme().has(Capability.TOKENS)
            ? "Rides on the card: " + wanted + ", with " + ready + " ready for a quick tap."
            : "Quick taps ready for the pass: " + ready + ".");
  }

  private interface Step {
    void run() throws IOException;
  }

  /** Runs a step, and tells whether the card had room for it. */
  private static boolean fits(Step step) throws IOException {
    try {
      step.run();
      return true;
    } catch (CardRefusedException e) {
      if (e.reason() == CardRefusedException.Reason.FULL) {
        return false;
      }
      throw e;
    }
  }

  private Consumer<CardProgress> report(String work) {
    return step ->
        progress.accept(
            "%s: %d of %d, about %d s left."
                .formatted(work, step.done(), step.total(), step.timeLeft().toSeconds()));
  }

  /** Empty for a credential that is not this pilot's. */
  private Optional<Season> season(StoredCredential credential) {
    return settings.seasons().stream()
        .filter(
            season ->
                List.of(season.passType().name(), season.rideKeyType().name())
                    .contains(credential.name()))
        .findFirst();
  }

  private Request passRequest(Season season) {
    return Season.passRequest(pilot.passIssuer(season).publicHalf());
  }

  private Issuer issuer(Sale sale) {
    Season season = settings.season(sale.season());
    return sale.isPass() ? pilot.passIssuer(season) : pilot.rideIssuer(season, sale.area());
  }
}
