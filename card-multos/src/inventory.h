/* Listing and removing credentials. */
#ifndef INVENTORY_H
#define INVENTORY_H

#include "memory.h"

Status command_list(void);
Status command_remove(void);

#endif
