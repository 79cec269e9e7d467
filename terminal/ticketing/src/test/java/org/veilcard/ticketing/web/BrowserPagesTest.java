package org.veilcard.ticketing.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.Margin;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.card.HolderCode;
import org.veilcard.hosting.Listener;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.desk.Claim;
import org.veilcard.ticketing.gate.FareGate;

/** A day at the desk and in the back office, in Chromium. Screenshots go to target/screenshots. */
@Tag("exhaustive")
class BrowserPagesTest {
  private static final int PATIENCE_MS = 180_000;
  private static final Path SCREENSHOTS =
      TestPilot.ROOT.resolve("terminal/ticketing/target/screenshots");

  @TempDir Path folder;
  private final List<String> consoleErrors = new ArrayList<>();
  private Page page;

  private static Optional<Path> chromium() {
    return Stream.concat(
            Stream.ofNullable(System.getenv("VEILCARD_CHROMIUM")).map(Path::of),
            Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(
                    dir ->
                        Stream.of("chromium", "chromium-browser").map(name -> Path.of(dir, name))))
        .filter(Files::isExecutable)
        .findFirst();
  }

  @Test
  void staffEnrolSellBlockAndReadTheReports() throws Exception {
    TestPilot.require(chromium().isPresent(), "Chromium on the PATH or in VEILCARD_CHROMIUM");
    try (TestPilot world = new TestPilot(folder);
        DeskJobs counter = new DeskJobs(world.desk(2));
        OfficeServer server =
            new OfficeServer(world.office, Listener.loopback(0), Optional.of(counter));
        Playwright playwright =
            Playwright.create(
                new Playwright.CreateOptions()
                    .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        Browser browser =
            playwright
                .chromium()
                .launch(
                    new BrowserType.LaunchOptions().setExecutablePath(chromium().orElseThrow()))) {
      PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
      page = browser.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      world.office.staff().setPassword("ada", TestPilot.PASSWORD);
      FareGate gate = world.gate("central-1", "central");
      world.gateFolder("airport-1", "airport");
      counter.addTrialGate(gate);

      logIn(server.uri());
      page.onConsoleMessage(message -> consoleErrors.add(message.text()));
      Claim claim = enrolAndSell(world);
      spendARideTwice(world, gate);
      correctAndCashUp();
      reportLoss(claim, gate);
      readReports();
      Assertions.assertThat(consoleErrors).isEmpty();
      press("Log out ada");
      page.navigate(server.uri().resolve("/desk").toString());
      assertThat(page.locator("h1")).hasText("Log in");
    }
  }

  private void logIn(URI address) {
    page.navigate(address.toString());
    for (String password : List.of("wrong", TestPilot.PASSWORD)) {
      page.getByLabel("Name").fill("ada");
      page.getByLabel("Password").fill(password);
      press("Log in");
      if (password.equals("wrong")) {
        see("Wrong name or password", "login");
      }
    }
    see("Gate central-1 at Central: never synced", "today");
  }

  private Claim enrolAndSell(TestPilot world) throws IOException {
    follow("Desk");
    page.getByLabel("Rider number").fill("zoë-7");
    page.getByLabel("Name (optional)").fill("<i>Zoë</i>");
    page.locator("select[name=category]").selectOption("student");
    press("Enrol on a blank card");
    see("The card is ready", "enrolled");
    follow("Back to the rider");
    press("Show the letter");
    see("veilcard pilot claim", "letter");
    assertPrintsOnOnePage();
    List<String> letter = page.locator(".letter code").allTextContents();
    Claim claim = Claim.generate();
    claim.applyTo(world.present("zoë-7"), HolderCode.parse(letter.get(1)), letter.get(0));

    follow("Back to the rider");
    assertThat(page.locator("h1")).hasText("<i>Zoë</i>");
    page.getByLabel("City monthly pass, student").check();
    see("Few to hide among", "rider");
    press("Sell");
    see("for 30.00 EUR, 2027-03-10 to 2027-03-31 (22 of 31 days)", "sold");
    follow("Back to the rider");
    page.getByLabel("The rider's PIN").fill(letter.get(0));
    press("Register");
    see("can now be blocked", "registered");
    follow("Back to the rider");
    press("Tap");
    see("Central says: open: pass", "tap");
    follow("Back to the rider");
    press("Top up");
    see("Quick taps ready for the pass: 2", "top-up");
    return claim;
  }

  /** On Letter paper, which is shorter than A4. */
  private void assertPrintsOnOnePage() {
    byte[] pdf =
        page.pdf(
            new Page.PdfOptions()
                .setFormat("Letter")
                .setMargin(
                    new Margin().setTop("2cm").setBottom("2cm").setLeft("2cm").setRight("2cm"))
                .setPath(SCREENSHOTS.resolve("letter.pdf")));
    Assertions.assertThat(new String(pdf, StandardCharsets.ISO_8859_1))
        .containsOnlyOnce("/Type /Page\n");
  }

  private void correctAndCashUp() {
    follow("Back to the rider");
    page.getByLabel("Network weekly pass").check();
    press("Sell");
    see("needs a top-up after that day", "check-sale");
    press("Sell");
    see("waits in the books", "waiting");
    follow("Back to the rider");
    named(AriaRole.LINK, "Correct").first().click();
    see("For a mistake made today", "correct");
    page.getByLabel("Reason for the void").fill("Wrong pass");
    press("Void the sale");
    see("Give back 24.00 EUR", "voided");
    follow("Back to the rider");
    see("Void of 24.00 EUR", "purchases");
    press("Reset PIN");
    see("present PIN stops working", "reset-pin");
    follow("Shifts");
    follow("Cash up");
    page.getByLabel("Cash counted").fill("30");
    see("Expected", "cash-up");
    press("Cash up");
    see("agrees with the books", "cashed-up");
    follow("Audit");
    see("Cashed up", "audit");
    follow("Staff");
    see("ada (you)", "staff");
  }

  private static void spendARideTwice(TestPilot world, FareGate gate) throws IOException {
    world.enrol("8", 0, "single");
    world.cards.put("clone", world.closing(world.cards.get("8").copy()));
    world.tap(gate, "8");
    world.pass(Duration.ofHours(2));
    world.tap(gate, "clone");
  }

  private void reportLoss(Claim claim, FareGate gate) throws IOException {
    follow("Desk");
    page.getByLabel("The rider's loss code").fill(claim.lossCode());
    see("Lost card", "desk");
    press("Block the card");
    see("The card is blocked", "lost");
    follow("Back to the rider");
    see("A pass that is still valid is reissued", "no-card");
    follow("Desk");
    follow("8");
    page.getByText("Broken, or lost").click();
    see("Gates are not told", "write-off");
    press("Write the card off");
    see("Make a card", "written-off");
    gate.sync();
  }

  private void readReports() throws IOException {
    follow("Sales");
    see("32.50 EUR", "sales");
    follow("Gates");
    see("never synced", "gates");
    follow("Double spends");
    see("1 spent more than once", "double-spends");
    page.navigate(page.url());
    page.keyboard().press("Tab");
    assertThat(named(AriaRole.LINK, "Skip to the content")).isFocused();
    page.keyboard().press("Enter");
    page.keyboard().press("Tab");
    assertThat(page.getByLabel("From", new Page.GetByLabelOptions().setExact(true))).isFocused();
    follow("Ridership");
    see("3 entries", "ridership");
    Path export = page.waitForDownload(() -> press("Export CSV")).path();
    Assertions.assertThat(Files.readString(export)).contains("2027-03-10,9,central,Central,1,1");

    page.setViewportSize(390, 800);
    see("3 entries", "phone");
    for (String report :
        List.of("Ridership", "Today", "Sales", "Gates", "Double spends", "Tariff")) {
      page.locator("nav").getByText(report).click();
      assertThat(page.locator("h1")).hasText(report);
      Assertions.assertThat(page.evaluate("document.documentElement.scrollWidth"))
          .as(report)
          .isEqualTo(390);
    }
  }

  private void press(String button) {
    named(AriaRole.BUTTON, button).click();
  }

  private void follow(String link) {
    named(AriaRole.LINK, link).click();
  }

  private Locator named(AriaRole role, String name) {
    return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  private void see(String text, String screenshot) {
    assertThat(page.locator("main")).containsText(text);
    page.screenshot(
        new Page.ScreenshotOptions()
            .setPath(SCREENSHOTS.resolve(screenshot + ".png"))
            .setFullPage(true));
  }
}
