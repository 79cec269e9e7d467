package org.veilcard.cli.common;

import java.io.IOException;
import java.util.Optional;

/** PINs and codes, from the environment or a prompt: arguments are visible to other users. */
public final class PinPrompts {
  public static final String USER = "VEILCARD_PIN";
  public static final String ADMIN = "VEILCARD_ADMIN_PIN";

  /** The replacement in a change or an unblocking. */
  public static final String NEW = "VEILCARD_NEW_PIN";

  private final Io io;

  PinPrompts(Io io) {
    this.io = io;
  }

  public String user() throws IOException {
    return existing("user PIN", USER);
  }

  public String admin() throws IOException {
    return existing("admin PIN", ADMIN);
  }

  /** A PIN that is about to be set, and so is typed twice. */
  public String choose(String name, String variable) throws IOException {
    String pin = existing("new " + name, variable);
    if (io.variable(variable).isEmpty() && !ask("the same again").equals(pin)) {
      throw Failure.usage("The two entries differ, so no PIN was set. Try again.");
    }
    return pin;
  }

  /** Any other secret, whose form its reader checks. */
  public String secret(String name, String variable) throws IOException {
    Optional<String> given = io.variable(variable);
    if (given.isPresent()) {
      return given.get();
    }
    if (!io.keyboard().attended()) {
      throw Failure.usage(
          "This needs the %s, and there is no terminal to ask on. Set %s."
              .formatted(name, variable));
    }
    return ask(name);
  }

  private String existing(String name, String variable) throws IOException {
    String pin = secret(name, variable);
    if (!pin.matches("[0-9]{4,8}")) {
      String source = io.variable(variable).isPresent() ? " in " + variable : "";
      throw Failure.usage(
          "The %s%s must be 4 to 8 digits. It was not sent to the card.".formatted(name, source));
    }
    return pin;
  }

  private String ask(String name) throws IOException {
    return io.keyboard().ask("Enter " + name + ": ", true).strip();
  }
}
