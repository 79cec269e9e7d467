/**
 * The scheme {@code bbs}: the suite BLS12-381-SHA-256 of the CFRG draft "The BBS Signature Scheme",
 * and what Veilcard adds so that a card can hold it. docs/protocol-bbs.md has the equations. The
 * package serves the project's other modules, and is not part of the documented API.
 */
package org.veilcard.credentials.bbs;
