/* The responses of a compound proof. Each takes a command whose order and length are right. */
#ifndef COMPOUND_RESPONSES_H
#define COMPOUND_RESPONSES_H

#include "../memory.h"

Status response_secret(void);
Status response_signature(void);
Status response_attribute(void);
Status response_issuance(void);

#endif
