/** SD-JWT VC, in its standard format. */
package org.veilcard.server.sdjwt;
