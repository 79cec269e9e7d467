/**
 * The Java Card machine: the applet's own class files on jCardSim's runtime, with a model of a
 * chip's memory, APDU buffer and coprocessors in place of the parts where jCardSim is kinder than a
 * card. Classes are public only where the applet's rewritten code must link to them.
 */
package org.veilcard.simulator.internal.javacard;
