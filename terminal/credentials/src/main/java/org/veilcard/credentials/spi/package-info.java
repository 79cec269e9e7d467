/** What a deployment can plug into issuers and verifiers, and the bytes that schemes share. */
package org.veilcard.credentials.spi;
