/** The documented figures, and the program that writes them into the project's pages. */
package org.veilcard.bench.manual;
