/** What every program that serves or stores needs: TLS, a port to listen on, and a database. */
package org.veilcard.hosting;
