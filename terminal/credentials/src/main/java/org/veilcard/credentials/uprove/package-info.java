/** U-Prove 1.1, in the notation of its specification. */
package org.veilcard.credentials.uprove;
