package org.veilcard.ticketing.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.Secrets;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.desk.CardSupply;
import org.veilcard.ticketing.desk.Desk;
import org.veilcard.ticketing.desk.Order;
import org.veilcard.ticketing.office.Holding;
import org.veilcard.ticketing.office.Rider;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.web.Clerk.View;

/** The desk's pages over HTTP, with the slips that a clerk with a queue makes. */
class DeskPagesTest {
  private static final String RIDER = "/desk/riders/" + TestPilot.RIDER;

  @TempDir Path folder;
  @AutoClose private TestPilot world;
  private URI address;
  private Clerk clerk;

  /** Holds up the desk while it has no permit, as a reader does that has no card. */
  private final Semaphore reader = new Semaphore(Integer.MAX_VALUE / 2);

  @BeforeEach
  void open() throws Exception {
    world = new TestPilot(folder);
    world.giveCard();
    CardSupply cards =
        (rider, number, isNew) -> {
          reader.acquireUninterruptibly();
          return world.present(rider);
        };
    DeskJobs jobs = world.closing(new DeskJobs(new Desk(world.office, cards, OptionalInt.of(0))));
    address =
        world
            .closing(new OfficeServer(world.office, Listener.loopback(0), Optional.of(jobs)))
            .uri();
    clerk = new Clerk(world, address, "cleo", Role.CLERK);
  }

  @Test
  void aFormIsChargedOnceAndOnlyAtThePriceThatItShowed() throws Exception {
    View page = clerk.get(RIDER);
    reader.drainPermits();
    View first = clerk.send(page, RIDER + "/sell", "product", "single");
    assertThat(clerk.send(page, RIDER + "/sell", "product", "single").path())
        .isEqualTo(first.path());
    assertThat(clerk.send(page, "/desk/enrol", "rider", "8").html()).contains("reader is busy");
    assertThat(world.office.riders().find("8")).isEmpty();
    reader.release(100);
    assertThat(clerk.awaited(first).html())
        .contains("Sold Single ride for 2.50 EUR", "Added 1 ride", "now holds");
    assertThat(clerk.submit(page, RIDER + "/sell", "product", "single").html())
        .contains("not charged again");
    assertThat(clerk.submit(clerk.get(RIDER), RIDER + "/sell", "product", "single").html())
        .contains("already been sold to this rider today");

    View stale = clerk.get(RIDER);
    Path products = world.pilot.folder().resolve("products.csv");
    Files.writeString(products, Files.readString(products).replace("24.00", "26.00"));
    View check = clerk.submit(stale, RIDER + "/sell", "product", "network-week");
    assertThat(check.html()).contains("Nothing has been sold yet", "26.00 EUR");
    assertThat(world.book()).containsExactly("SALE 250");
    assertThat(clerk.submit(check, RIDER + "/sell").html())
        .contains("Sold Network weekly pass for 26.00 EUR");
  }

  @Test
  void periodsAfterAPassThatWasBoughtAheadAreOffered() throws Exception {
    world.sell(
        new Order("ahead", TestPilot.RIDER, "city-month", 1).startingOn(LocalDate.of(2027, 4, 1)));
    assertThat(clerk.get(RIDER).html())
        .contains("2027-05-01 to 2027-05-31", "2027-05-03 to 2027-05-09");
  }

  @Test
  void staleFormsAndSlipsChangeNothing() throws Exception {
    Rider rider = new Rider(TestPilot.RIDER, "Ann", "senior", LocalDate.of(2028, 1, 31));
    world.office.riders().save(rider);
    View page = clerk.get(RIDER);
    assertThat(page.html())
        .contains(
            "<option value=\"senior\" selected>",
            "is for the category student, and 7 is in senior");
    clerk.submit(page, RIDER + "/details", "name", "Anne");
    assertThat(clerk.submit(page, RIDER + "/details", "name", "Annie").html())
        .contains("nothing was saved");
    assertThat(world.office.riders().get(rider.id()))
        .isEqualTo(new Rider(rider.id(), "Anne", "senior", rider.categoryUntil()));

    Holding before = world.office.cards().active(rider.id()).orElseThrow();
    assertThat(clerk.submit(page, RIDER + "/reset-pin").html()).contains("Reset the PIN?");
    assertThat(world.office.cards().active(rider.id())).contains(before);

    world.recordSale(rider.id(), "ten");
    world.office.sales().markDelivered(world.office.sales().of(rider.id()).get(0));
    clerk.submit(page, RIDER + "/write-off");
    world.office.cards().adopt(rider.id(), 2, 1, Secrets.random(16), "12345678");
    assertThat(clerk.submit(page, RIDER + "/write-off").html()).contains("nothing was written off");
    assertThat(clerk.get(RIDER).html())
        .contains("10 rides", "unused rides lost with card 1", "Top up");

    for (int i = 10; i < 30; i++) {
      world.office.riders().save(new Rider("r" + i, "Sam O’Neill", "", Rider.FOR_GOOD));
    }
    assertThat(clerk.get("/desk?q=o%27neill+sam&page=2").html())
        .contains("16 to 20 of 20", "r29", "Previous")
        .doesNotContain("r24");
  }

  @Test
  void eachRoleDoesItsPartAndTheShiftAddsUp() throws Exception {
    Clerk reading = new Clerk(world, address, "rita", Role.READ_ONLY);
    Clerk supervisor = new Clerk(world, address, "sue", Role.SUPERVISOR);
    assertThat(reading.get("/sales").status()).isEqualTo(200);
    assertThat(
            List.of(
                reading.get("/desk"),
                reading.get("/shifts"),
                clerk.get("/audit"),
                supervisor.get("/staff")))
        .map(View::status)
        .containsOnly(403);

    clerk.submit(
        clerk.get(RIDER), RIDER + "/sell", "product", "single", "quantity", "2", "payment", "CARD");
    clerk.submit(clerk.get(RIDER), RIDER + "/sell", "product", "city-month");
    clerk.submit(clerk.get(RIDER), RIDER + "/sell", "product", "network-week", "confirmed", "yes");
    View mistake = clerk.get(RIDER + "/sales/3");
    assertThat(
            clerk.submit(mistake, RIDER + "/sales/3/refund", "reason", "x", "unused", "1").status())
        .isEqualTo(403);
    assertThat(clerk.submit(mistake, RIDER + "/sales/3/void", "reason", "slip").html())
        .contains("Give back 24.00 EUR");

    String shift = "/shifts/" + world.office.shifts().inProgress("cleo").orElseThrow().id();
    assertThat(clerk.submit(clerk.get(shift), shift, "CASH-EUR", "54.5", "CARD-EUR", "5").html())
        .contains("differs from the books: Cash -0.50 EUR.");
    assertThat(clerk.submit(mistake, RIDER + "/sales/1/void", "reason", "late").status())
        .isEqualTo(403);

    View counted = supervisor.submit(supervisor.get(RIDER + "/sales/1"), RIDER + "/sales/1/count");
    assertThat(supervisor.submit(counted, RIDER + "/sales/1/refund", "reason", "moved").html())
        .contains("Give back 5.00 EUR");
    View check =
        supervisor.submit(
            supervisor.get(RIDER + "/sales/2"), RIDER + "/sales/2/exchange", "product", "single");
    assertThat(check.html()).contains("Give back 52.50 EUR.");
    assertThat(supervisor.submit(check, RIDER + "/sales/2/exchange").html()).contains("Exchanged");
    assertThat(clerk.get("/shifts").html()).contains("cleo").doesNotContain("sue");
    assertThat(supervisor.get("/audit.csv").html())
        .contains(
            "cleo,Sale,7,\"2 × Single ride, 5.00 EUR\"",
            "cleo,Void",
            "sue,Refund",
            "sue,Exchange",
            "cleo,Cashed up",
            "rita,Login");

    assertThat(supervisor.submit(check, RIDER + "/export").html())
        .contains("\"reason\" : \"moved\"");
    assertThat(supervisor.submit(check, RIDER + "/erase").status()).isEqualTo(403);
    world.office.staff().setRole("sue", Role.ADMINISTRATOR);
    assertThat(supervisor.submit(supervisor.get("/staff"), "/staff/remove", "name", "sue").html())
        .contains("Another administrator");
    supervisor.submit(supervisor.submit(supervisor.get(RIDER), RIDER + "/erase"), RIDER + "/erase");
    assertThat(world.office.riders().search("")).isEmpty();
  }
}
