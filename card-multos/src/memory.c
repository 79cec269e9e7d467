#include "memory.h"

/* The command arrives at the first byte of public memory, so this must stay its only object. */
#pragma melpublic
Public pub;

#pragma melsession
Session session;
