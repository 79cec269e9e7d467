package org.veilcard.simulator;

/** The operating system of a simulated card. */
public enum Platform {
  /** Runs the applet's classes inside this JVM. */
  JAVA_CARD,
  /** Runs the application's C code, compiled for this computer, in a child process. */
  MULTOS
}
