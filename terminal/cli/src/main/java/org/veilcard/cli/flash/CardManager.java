package org.veilcard.cli.flash;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.veilcard.cli.common.Failure;

/** Lists, loads, instantiates and deletes one package through gp, and never with its --force. */
record CardManager(GlobalPlatform gp, AppletPackage contents) {
  static final List<String> LIST = List.of("--list");

  /** The identifiers of the package and its applets that the card has, in the order of deletion. */
  List<String> present(Target card) throws IOException {
    List<String> registry = run(LIST, card);
    return deletionOrder().stream()
        .filter(
            aid -> registry.stream().anyMatch(line -> line.matches("(APP|PKG): " + aid + " .*")))
        .toList();
  }

  /** A card refuses to delete a package while any of its applets exists. */
  List<String> deletionOrder() {
    List<String> aids = new ArrayList<>(List.of(contents.aid));
    aids.addAll(contents.applets);
    Collections.reverse(aids);
    return aids;
  }

  void delete(List<String> aids, Target card) throws IOException {
    if (!aids.isEmpty()) {
      run(deletion(aids), card);
    }
  }

  static List<String> deletion(List<String> aids) {
    return aids.stream().flatMap(aid -> Stream.of("--delete", aid)).toList();
  }

  static List<String> loading(CapFile cap) {
    return List.of("--load", cap.path().toString());
  }

  /** A pool's size is given with its C9 tag, so that gp need not guess whether it has one. */
  List<String> creation(String applet, int poolPages) {
    List<String> arguments =
        new ArrayList<>(List.of("--create", applet, "--applet", applet, "--package", contents.aid));
    if (poolPages != 0) {
      arguments.addAll(List.of("--params", "C902%04X".formatted(poolPages)));
    }
    return arguments;
  }

  /** Runs gp, and resets a card that it leaves mute. */
  List<String> run(List<String> arguments, Target card) throws IOException {
    try {
      return gp.run(arguments);
    } catch (GpException e) {
      if (!e.cardIsMute()) {
        throw e;
      }
      throw Failure.of(e)
          .followedBy(
              card.revive()
                  ? "The card was reset, and answers again."
                  : "A reset did not bring it back: take it off the reader for a minute first.");
    }
  }
}
