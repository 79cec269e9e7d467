package org.veilcard.ticketing.desk;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Batch;
import org.veilcard.card.Card;
import org.veilcard.card.CardProgress;
import org.veilcard.card.CardRefusedException;
import org.veilcard.card.StoredCredential;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.Request;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.fares.Season;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Office;

/** A rider's card while it is open to the desk, and what the clerk is to be told about it. */
final class CardAtDesk {
  /** Work that a card may have no room for. */
  interface Step {
    void run() throws IOException;
  }

  final Office office;
  final Card card;
  final Holding holding;

  /** The seasons whose keys this desk has. Any other credential is left alone. */
  final List<Season> seasons;

  private final Consumer<String> progress;
  private final List<String> done = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private @Nullable List<StoredCredential> listed;
  private DeliveryNote note;

  CardAtDesk(Office office, Card card, Holding holding, Consumer<String> progress)
      throws IOException {
    this.office = office;
    this.card = card;
    this.holding = holding;
    this.progress = progress;
    seasons = office.seasons().atHand();
    note =
        CardIdentity.isOutdated(card)
            ? DeliveryNote.EMPTY
            : new DeliveryNote(Secrets.hex(card.deskNote().value()));
  }

  String rider() {
    return holding.rider();
  }

  /** Whether the books know of a pass of the rider's with these zones and this last day. */
  boolean hasInBooks(String label, LocalDate expiry) {
    return office.sales().of(rider()).stream()
        .anyMatch(
            sale ->
                sale.isPass() && sale.expiry().equals(expiry) && sale.area().label().equals(label));
  }

  DeliveryNote note() {
    return note;
  }

  /** Notes a delivery on the card. That comes after the ticket, and before the books are told. */
  void noteDelivery(String reference) throws IOException {
    writeNote(note.with(reference));
  }

  void writeNote(DeliveryNote changed) throws IOException {
    if (!changed.equals(note)) {
      note = changed;
      card.setDeskNote(Secrets.bytes(note.hex()));
      office.cards().keepNote(holding, note.hex());
    }
  }

  /** The card's credentials. It is asked again only after a change. */
  List<StoredCredential> credentials() throws IOException {
    if (listed == null) {
      listed = card.list().value();
    }
    return listed;
  }

  Optional<StoredCredential> credential(Issuer issuer) throws IOException {
    String typeId = issuer.publicHalf().typeId();
    return credentials().stream().filter(held -> held.typeId().equals(typeId)).findFirst();
  }

  void remove(StoredCredential credential) throws IOException {
    List<StoredCredential> rest =
        credentials().stream().filter(held -> held.slot() != credential.slot()).toList();
    card.remove(credential.typeId());
    listed = rest;
  }

  /** Issues a ticket, making room if need be, and tells whether all of it fitted. */
  boolean issue(
      Issuer issuer, Map<String, Object> values, Batch batch, Consumer<CardProgress> listener)
      throws IOException {
    Step issuance =
        () -> {
          List<StoredCredential> others = new ArrayList<>(credentials());
          credential(issuer).ifPresent(others::remove);
          listed = null;
          progress.accept("Issuing.");
          card.issue(issuer, values, batch, report("Issuing").andThen(listener));
          card.find(issuer.publicHalf()).value().ifPresent(others::add);
          listed = others;
        };
    if (fits(issuance)) {
      return true;
    }
    makeRoom(issuer);
    listed = null;
    return fits(issuance);
  }

  /**
   * Prepared showings of a pass can be made again, and a credential without rides is only a slot.
   */
  private void makeRoom(Issuer wanted) throws IOException {
    for (Season season : seasons) {
      Issuer passes = office.seasons().passIssuer(season);
      if (credential(passes).isPresent()) {
        card.discardPrepared(Season.passRequest(passes.publicHalf()));
      }
      for (StoredCredential held : credentials()) {
        if (held.name().equals(season.rideKeyType().name())
            && held.tokens() == 0
            && !held.typeId().equals(wanted.publicHalf().typeId())) {
          remove(held);
        }
      }
    }
  }

  /**
   * Prepares showings until there are that many or the card is full, and returns how many are
   * ready.
   */
  int prepare(StoredCredential credential, Request request, int wanted) throws IOException {
    AtomicInteger ready =
        new AtomicInteger(
            credential.shelves().stream()
                .filter(shelf -> shelf.disclosed().equals(request.disclosed()))
                .mapToInt(StoredCredential.Shelf::count)
                .sum());
    int lacking = wanted - ready.get();
    if (lacking > 0) {
      progress.accept("Preparing quick taps.");
      fits(
          () ->
              ready.addAndGet(
                  card.prepare(request, lacking, report("Preparing quick taps")).value()));
    }
    return ready.get();
  }

  static boolean fits(Step step) throws IOException {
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

  void tell(String news) {
    done.add(news);
  }

  void warn(String warning) {
    if (!warnings.contains(warning)) {
      warnings.add(warning);
    }
  }

  Receipt receipt(List<String> holds) {
    return new Receipt(List.copyOf(done), List.copyOf(warnings), holds, List.of());
  }
}
