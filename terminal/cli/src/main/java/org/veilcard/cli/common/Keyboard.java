package org.veilcard.cli.common;

import java.io.IOException;

/** The person at the terminal, if there is one. */
public interface Keyboard {
  /** Whether there is anyone to ask. */
  boolean attended();

  /** Asks a question and reads a line, which is empty at the end of the input. */
  String ask(String prompt, boolean secret) throws IOException;

  /** The terminal of this process. */
  static Keyboard system() {
    return new SystemKeyboard();
  }
}
