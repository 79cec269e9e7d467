/** Tables, bar charts and page templates, which know nothing of what they show. */
package org.veilcard.bench.render;
