/** The service over HTTP: OpenID4VCI, OpenID4VP, the API of applications, and the pages. */
package org.veilcard.server.http;
