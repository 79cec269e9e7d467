/** The seam between OpenID4VC and the ways in which a credential travels in it. */
package org.veilcard.server.format;
