/* Carrying an attribute over into a new credential, whose issuer does not see it. */
#ifndef COMPOUND_CARRY_H
#define COMPOUND_CARRY_H

#include "../idemix/parameters.h"

/*
 * Where each attribute in session.issuance.carried lies in its source, which names its mask. They
 * are needed only before ISSUE STEP 1, so they lie where A will.
 */
#define CARRY_SOURCES ((Attribute *)SIGNATURE_A)

/* Adds the source's value to the draft, in the same steps and room whatever it is. */
#if WITH_COMPOUND
Status carry_over(BYTE attribute, const Reference *source);
#else
#define carry_over(attribute, source) SW_UNSUPPORTED
#endif

#endif
