package org.veilcard.simulator;

import java.io.IOException;
import java.nio.file.Path;
import org.veilcard.card.Exchange;
import org.veilcard.card.Transport;
import org.veilcard.simulator.internal.CardSpec;
import org.veilcard.simulator.internal.VirtualCard;

/**
 * A card that runs the real card code on a simulated chip, in memory or kept in a file.
 *
 * <p>Every exchange carries a modelled time. Cards are independent of each other, and each is for
 * one thread at a time.
 */
public final class SimulatedCard implements Transport {
  private final VirtualCard card;

  private SimulatedCard(VirtualCard card) {
    this.card = card;
  }

  /** Returns a card in memory, with the application installed but not personalised. */
  public static SimulatedCard blank(Platform platform) throws IOException {
    return new SimulatedCard(VirtualCard.blank(CardSpec.of(platform)));
  }

  /**
   * Returns a blank card kept in a new file, which stays locked until {@link #close}.
   *
   * <p>The file holds the card's secrets, and going back to a copy reuses masks, which gives those
   * secrets away. It is for tests and demonstrations.
   *
   * @throws CardFileException if the file exists or cannot be made
   */
  public static SimulatedCard create(Path file, Platform platform) throws IOException {
    return new SimulatedCard(VirtualCard.create(file, CardSpec.of(platform)));
  }

  /**
   * Returns the card kept in a file, which stays locked until {@link #close}.
   *
   * @throws CardFileException if the file is missing, in use, damaged or from a newer version
   */
  public static SimulatedCard open(Path file) throws IOException {
    return new SimulatedCard(VirtualCard.open(file));
  }

  /** The platform that the card was made with. */
  public Platform platform() {
    return card.spec().platform();
  }

  /**
   * Chooses the prices behind modelled times. A Java Card starts with {@code j3r180} and {@code
   * 424}, and a MULTOS card with {@code sle78} and {@code contact}.
   *
   * @param link {@code contact}, or a contactless rate in kbit/s: {@code 106}, {@code 424} or
   *     {@code 848}
   * @throws IllegalArgumentException if the chip or the link is unknown or does not fit the card
   */
  public void priceAs(String chip, String link) {
    card.priceAs(chip, link);
  }

  /**
   * Cuts the power right after that many more persistent writes. The command under way then throws
   * an {@link IOException}, as does every later one until {@link #reset}.
   */
  public void cutPowerAfter(int writes) {
    card.cutPowerAfter(writes, false);
  }

  /** Takes the card from the reader: every command throws until {@link #reset}. */
  public void pull() {
    card.pull();
  }

  /** Presents the card afresh: its RAM is cleared and no application is selected. */
  public void reset() throws IOException {
    card.reset();
  }

  @Override
  public Exchange transmit(byte[] command) throws IOException {
    return card.transmit(command);
  }

  @Override
  public boolean carriesExtendedLength() {
    return card.carriesExtendedLength();
  }

  /** Ends the simulation and unlocks the file, which is already up to date. */
  @Override
  public void close() throws IOException {
    card.close();
  }
}
