import java.util.HexFormat;
import javax.smartcardio.Card;
import javax.smartcardio.CardException;
import javax.smartcardio.CardTerminal;
import javax.smartcardio.CommandAPDU;
import javax.smartcardio.TerminalFactory;

/**
 * Stands for the other PC/SC programs of a desktop, in test-pcsc.sh. Takes a reader's name, and
 * "poll" to look for its own application again and again, or "hold" to keep the card to itself.
 */
class PollingProgram {
  private static final CommandAPDU SELECT_PIV =
      new CommandAPDU(HexFormat.of().parseHex("00A4040005A000000308"));

  public static void main(String[] args) throws InterruptedException {
    for (int visit = 0; ; visit++) {
      try {
        CardTerminal reader = TerminalFactory.getDefault().terminals().getTerminal(args[0]);
        visit(reader.connect("*"), args[1].equals("hold"), visit % 4 == 0);
      } catch (CardException | IllegalStateException absentOrReset) {
        // It tries again, as such programs do.
      }
      Thread.sleep(30);
    }
  }

  private static void visit(Card card, boolean hold, boolean reset)
      throws CardException, InterruptedException {
    try {
      card.beginExclusive();
      card.getBasicChannel().transmit(SELECT_PIV);
      System.out.println("reached the card");
      Thread.sleep(hold ? Long.MAX_VALUE : 0);
    } finally {
      card.disconnect(reset);
    }
  }
}
