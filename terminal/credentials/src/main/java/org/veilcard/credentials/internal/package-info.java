/** Shared by Veilcard's own modules. Nothing here is public API, and any of it may change. */
package org.veilcard.credentials.internal;
