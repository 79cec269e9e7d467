/** The clauses of a request, as verifiers and card drivers read them. */
package org.veilcard.credentials.internal.request;
