/** The holder's side of OpenID4VCI and OpenID4VP, with a card as the wallet. */
package org.veilcard.server.wallet;
