/* The statements of a compound proof. Each takes a command whose order and length are right. */
#ifndef COMPOUND_STATEMENTS_H
#define COMPOUND_STATEMENTS_H

#include "../idemix/parameters.h"

/* D covers every statement and commitment so far. The salt is a secret until c is fixed. */
#define DIGEST IDEMIX.context
#define SALT IDEMIX.nonce

/* D = SHA-256(D || P2 || data). Leaves the command as it is. */
void statement_absorb_command(void);

Status statement_credential(void);
Status statement_equal(void);
Status statement_constant(void);
Status statement_pseudonym(void);
Status statement_issuance(void);

#endif
