/**
 * The mechanisms on BLS12-381. In the equations g generates G1 and G generates G2, a doubled letter
 * such as YY is a point of G2, I is the disclosed positions, and J the hidden ones.
 */
package org.veilcard.mechanisms.pairing;
