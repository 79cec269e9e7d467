/** What the mechanisms share, and a new one builds on: limits, serialisation and binding. */
package org.veilcard.mechanisms.spi;
