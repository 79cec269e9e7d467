/*
 * Each statement and each response of a proof is computed once. Under one seed a repetition would
 * handle the same numbers again, and a reader could average its power traces.
 */
#ifndef COMPOUND_ONCE_H
#define COMPOUND_ONCE_H

#include "../memory.h"

/* Starts the list afresh, for the statements of a proof or for its responses. */
#define once_restart() (session.proof.moves = 0)

/*
 * Notes the command under its P2 and at most `named_by` bytes of its data. Gives FALSE if that has
 * come before, or the list is full. Leaves the command as it is.
 */
BOOL once_note(BYTE named_by);

#endif
