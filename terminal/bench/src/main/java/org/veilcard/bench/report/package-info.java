/** Timings as text, HTML, JSON and CSV. */
package org.veilcard.bench.report;
