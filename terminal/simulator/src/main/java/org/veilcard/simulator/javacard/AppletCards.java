package org.veilcard.simulator.javacard;

import java.io.IOException;
import org.veilcard.simulator.CardSpec;
import org.veilcard.simulator.SimulatedCard;
import org.veilcard.simulator.internal.javacard.JavaCardMachine;
import org.veilcard.simulator.internal.javacard.ProfileTable;

/**
 * Java Cards in memory, as a card manager's INSTALL leaves them. {@link SimulatedCard#copy} does
 * not suit them: it gives a card with the profile's applet.
 */
public final class AppletCards {
  private AppletCards() {}

  /** The profile's applet before it has claimed its memory. */
  public static SimulatedCard unclaimed(CardSpec spec) throws IOException {
    return with(spec, AppletCards.class.getClassLoader(), ProfileTable.appletClass(spec.profile()));
  }

  /**
   * Any applet, under Veilcard's identifier.
   *
   * @param source has the class files of the applet's package as resources
   * @throws IOException if the chip would not install the applet
   */
  public static SimulatedCard with(CardSpec spec, ClassLoader source, String appletClass)
      throws IOException {
    return SimulatedCard.around(new JavaCardMachine(spec, source, appletClass), spec);
  }
}
