package org.veilcard.card;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import javax.smartcardio.CardException;
import javax.smartcardio.CardTerminal;
import javax.smartcardio.TerminalFactory;
import org.veilcard.card.ReaderException.Reason;

/** The system's PC/SC service, with the JDK's habits worked around. */
final class PcscService {
  private static final String PROVIDER = "sun.security.smartcardio";

  /** Whether the JDK holds a context, which it keeps even after the service has restarted. */
  private static boolean hasContext;

  static {
    // Left alone, the JDK answers 61xx and 6Cxx itself, which hides APDUs from traces and timings.
    System.getProperties().putIfAbsent(PROVIDER + ".t0GetResponse", "false");
    System.getProperties().putIfAbsent(PROVIDER + ".t1GetResponse", "false");
  }

  private PcscService() {}

  /** The readers that are connected now. */
  static synchronized List<CardTerminal> terminals() throws ReaderException {
    boolean mayBeStale = hasContext;
    try {
      return list();
    } catch (ReaderException e) {
      if (!mayBeStale || e.reason() != Reason.NO_SERVICE) {
        throw e;
      }
      forgetContext(e);
      return list();
    }
  }

  private static List<CardTerminal> list() throws ReaderException {
    try {
      // Unlike the default factory, this one tries again when the service was down at first.
      TerminalFactory factory = TerminalFactory.getInstance("PC/SC", null);
      hasContext = true;
      return factory.terminals().list();
    } catch (NoSuchAlgorithmException | CardException e) {
      ReaderException explained = PcscErrors.explain(e);
      if (explained.reason() == Reason.NO_READER) {
        return List.of();
      }
      throw explained;
    }
  }

  /** The JDK has no call for this, so the application must open the provider's package. */
  private static void forgetContext(ReaderException failure) throws ReaderException {
    try {
      Class<?> provider = Class.forName(PROVIDER + ".PCSCTerminals");
      Field context = provider.getDeclaredField("contextId");
      Field terminals = provider.getDeclaredField("terminals");
      context.setAccessible(true);
      terminals.setAccessible(true);
      context.setLong(null, 0);
      ((Map<?, ?>) terminals.get(null)).clear();
      hasContext = false;
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      failure.addSuppressed(e);
      throw new ReaderException(
          Reason.NO_SERVICE,
          "The PC/SC service has stopped. Start it and restart this program, which reconnects by"
              + " itself only with --add-opens java.smartcardio/"
              + PROVIDER
              + "=ALL-UNNAMED.",
          failure);
    }
  }
}
