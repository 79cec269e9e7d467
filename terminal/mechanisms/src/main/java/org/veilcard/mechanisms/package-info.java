/**
 * Selective-disclosure mechanisms that run on a host, behind one interface. Start at {@code
 * catalog.Mechanisms}; docs/choosing-a-scheme.md has an example and the formats.
 */
package org.veilcard.mechanisms;
