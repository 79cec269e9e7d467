package org.veilcard.cli.common;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilcard.card.Card;
import org.veilcard.card.CardInfo;
import org.veilcard.card.DeskKeys;
import org.veilcard.card.GateKeys;
import org.veilcard.card.HolderCode;
import org.veilcard.cli.common.Visit.Role;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a card, and the role in which to speak to an operator's card. */
public final class AccessOptions {
  private static final String HOLDER_CODE = "VEILCARD_HOLDER_CODE";
  private static final int CALIBRATION_ROUNDS = 3;

  @Mixin private CardOptions card;

  @Option(
      names = {"--desk", "--operator"},
      paramLabel = "DIR",
      description = "Act as a desk, with this operator folder or its desk.json.")
  private @Nullable Path desk;

  @Option(
      names = "--gate",
      paramLabel = "DIR",
      description = "Act as a gate, with this operator folder or its gate.json.")
  private @Nullable Path gate;

  @Option(
      names = "--holder",
      description = "Act as the holder, with the code from a prompt or " + HOLDER_CODE + ".")
  private boolean holder;

  /** Selects the application, and opens the channel that the options ask for. */
  public Visit visit(Io io) throws IOException {
    return visit(io, false, false);
  }

  /** As {@link #visit}, after calibrating a reader's link. */
  public Visit timedVisit(Io io) throws IOException {
    return visit(io, true, false);
  }

  /** As {@link #visit}, but as the holder of an operator's card unless told otherwise. */
  public Visit holderVisit(Io io) throws IOException {
    return visit(io, false, true);
  }

  /** The desk's keys, which the command cannot do without. */
  public DeskKeys deskKeys() {
    if (desk == null) {
      throw Failure.usage("Only a desk can do this. Add --desk DIR with the operator's folder.");
    }
    return DeskKeys.read(desk);
  }

  private Visit visit(Io io, boolean timed, boolean holderByDefault) throws IOException {
    if (Stream.of(desk != null, gate != null, holder).filter(given -> given).count() > 1) {
      throw Failure.usage("A terminal has one role. Choose from --desk, --gate and --holder.");
    }
    Connection connection = card.open(io);
    try {
      if (timed) {
        connection.calibrate(CALIBRATION_ROUNDS);
      }
      Card selected = Card.connect(connection);
      boolean asHolder =
          holder || (holderByDefault && selected.info().state() == CardInfo.State.OPERATOR);
      return new Visit(io, connection, selected, openChannel(io, selected, asHolder));
    } catch (IOException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  private Role openChannel(Io io, Card selected, boolean asHolder) throws IOException {
    if (desk != null) {
      selected.openDesk(DeskKeys.read(desk));
      return Role.DESK;
    }
    if (gate != null) {
      selected.openGate(GateKeys.read(gate));
      return Role.GATE;
    }
    if (asHolder) {
      selected.openHolder(HolderCode.parse(io.pins().secret("holder code", HOLDER_CODE)));
      return Role.HOLDER;
    }
    return Role.NONE;
  }
}
