/* The credentials and attributes that a compound proof or a carry-over names. */
#ifndef COMPOUND_REFERENCE_H
#define COMPOUND_REFERENCE_H

#include "../idemix/parameters.h"

/* Makes a credential current, if it has the scheme that is current. */
Status reference_open_credential(const BYTE *type_id);

/* The same for an attribute's credential. Who `asks` about a guarded one needs the user PIN. */
Status reference_open(const Reference *reference, BOOL asks);

/* The attribute, while its credential is current. */
const Attribute *reference_attribute(const Reference *reference);

/* Logs that the attribute was asked about. */
void reference_log(const Reference *reference);

#endif
