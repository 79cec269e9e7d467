/* Who may send which command, and the function that runs it. */
#ifndef DISPATCH_H
#define DISPATCH_H

#include "memory.h"

/*
 * Runs the command whose plain data is the first session.length bytes of public memory.
 *
 * A command_ function is called only with a valid P2, 1 to DATA_BYTES of data, and the state, role
 * and PIN that it needs. It starts a reply only if it then gives SW_OK.
 */
Status dispatch(void);

#endif
