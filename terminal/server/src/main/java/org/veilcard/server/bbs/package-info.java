/** BBS, as a JSON Web Proof. */
package org.veilcard.server.bbs;
