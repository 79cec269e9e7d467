/**
 * Cases that play a dishonest operator, or a thief, against several cards. Each attack runs twice:
 * against the first release's applet, where it must succeed, and against today's cards.
 */
package org.veilcard.conformance.operator;
