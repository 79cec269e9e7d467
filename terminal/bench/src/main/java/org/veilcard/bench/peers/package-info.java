/** Times our host code beside other people's, for {@code make bench-host}. */
package org.veilcard.bench.peers;
