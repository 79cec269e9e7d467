/** Times OpenID4VCI and OpenID4VP between a simulated card's wallet and a server on loopback. */
package org.veilcard.bench.flows;
