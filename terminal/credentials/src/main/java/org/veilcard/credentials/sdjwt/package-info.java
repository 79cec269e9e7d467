/**
 * SD-JWT (RFC 9901) with ES256 and SHA-256. Nimbus does the JOSE work, and Authlete's library
 * builds and expands disclosures. This package adds the checks that both leave to their caller.
 */
package org.veilcard.credentials.sdjwt;
