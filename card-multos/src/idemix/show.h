/* The parts of a showing that a compound proof shares. */
#ifndef IDEMIX_SHOW_H
#define IDEMIX_SHOW_H

/* Computes A' in COMMITMENT, and the factor S^v~ of Z~ in MASKED. */
void show_randomise(void);

/* Goes on with the reply with w^, and then the values that are disclosed. */
void show_send_w(void);

#endif
