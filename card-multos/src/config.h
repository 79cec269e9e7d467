/* Build options. Each VEILCARD_NO_ switch leaves a feature out, and the card then announces so. */
#ifndef CONFIG_H
#define CONFIG_H

#ifdef VEILCARD_NO_IDEMIX
#define WITH_IDEMIX 0
#else
#define WITH_IDEMIX 1
#endif

#ifdef VEILCARD_NO_UPROVE_P256
#define WITH_UPROVE_P256 0
#else
#define WITH_UPROVE_P256 1
#endif

#ifdef VEILCARD_NO_UPROVE_2048
#define WITH_UPROVE_2048 0
#else
#define WITH_UPROVE_2048 1
#endif

#define WITH_UPROVE (WITH_UPROVE_P256 || WITH_UPROVE_2048)

#if !WITH_IDEMIX && !WITH_UPROVE
#error "A card needs at least one scheme"
#endif

#ifdef VEILCARD_NO_PREPARED
#define WITH_PREPARED 0
#else
#define WITH_PREPARED 1
#endif

#ifdef VEILCARD_NO_OPERATOR
#define WITH_OPERATOR 0
#else
#define WITH_OPERATOR 1
#endif

#ifdef VEILCARD_NO_LOG
#define WITH_LOG 0
#else
#define WITH_LOG 1
#endif

#if defined VEILCARD_NO_COMPOUND || !WITH_IDEMIX
#define WITH_COMPOUND 0
#else
#define WITH_COMPOUND 1
#endif

/* Both work in U-Prove's subgroup, and hash messages that are longer than RAM. */
#define WITH_SUBGROUP (WITH_UPROVE_2048 || WITH_COMPOUND)

/* ENTER answers from a prepared showing, inside a channel. */
#define WITH_GATES (WITH_PREPARED && WITH_OPERATOR)

/* Pages of 256 bytes for keys, credentials, tokens and prepared showings. */
#ifndef VEILCARD_POOL_PAGES
#define VEILCARD_POOL_PAGES 53
#endif

#if VEILCARD_POOL_PAGES < 1 || VEILCARD_POOL_PAGES > 120
#error "The pool has 1 to 120 pages, as static memory ends at 32 KB"
#endif

#endif
