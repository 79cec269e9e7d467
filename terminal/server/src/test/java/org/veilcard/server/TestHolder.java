package org.veilcard.server;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.veilcard.card.Card;
import org.veilcard.server.wallet.CardWallet;
import org.veilcard.server.wallet.WalletUser;
import org.veilcard.simulator.Platform;
import org.veilcard.simulator.SimulatedCard;

/** Somebody with a simulated card, who notes what they are asked. */
final class TestHolder implements WalletUser {
  final SimulatedCard simulated;
  final List<String> asked = new ArrayList<>();
  final CardWallet wallet;
  boolean agrees = true;
  String code = "";

  TestHolder() throws IOException {
    this(new CardWallet(), SimulatedCard.blank(Platform.JAVA_CARD));
    Card.connect(simulated).personalise("1234", "567890");
  }

  TestHolder(CardWallet wallet, SimulatedCard simulated) {
    this.wallet = wallet;
    this.simulated = simulated;
  }

  Map<String, Integer> accept(Invitation offer) throws IOException {
    code = offer.transactionCode().orElse("");
    return wallet.accept(offer.link(), this, 3);
  }

  CardWallet.Presented present(Invitation request) throws IOException {
    return wallet.present(request.link(), this);
  }

  @Override
  public Card card() throws IOException {
    Card card = Card.connect(simulated);
    card.verifyPin("1234");
    return card;
  }

  @Override
  public boolean agrees(String question, List<String> details) {
    asked.add(question);
    asked.addAll(details);
    return agrees;
  }

  @Override
  public String transactionCode() {
    return code;
  }
}
