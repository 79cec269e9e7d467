/* Scope pseudonyms on the master secret, in U-Prove's 2048-bit subgroup. */
#ifndef COMPOUND_PSEUDONYM_H
#define COMPOUND_PSEUDONYM_H

#define MOST_SCOPE_BYTES 128

/* Logs the scope in the command, and computes P = g^s in COMMITMENT and P~ = g^s~ in MASKED. */
void pseudonym_commit(void);

#endif
