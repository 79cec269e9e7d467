/* The parts of an issuance that a compound proof shares. */
#ifndef IDEMIX_ISSUE_H
#define IDEMIX_ISSUE_H

/* Computes U in COMMITMENT, and U~ in MASKED. */
void issue_commit(void);

/* Goes on with the reply with v'^. */
void issue_send_v(void);

#endif
