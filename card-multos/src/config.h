/*
 * Build options. A profile names a set of features, as on the Java Card, and each VEILCARD_NO_
 * switch leaves one more out. The card announces what it has.
 */
#ifndef CONFIG_H
#define CONFIG_H

#define HAS_IDEMIX 1
#define HAS_COMPOUND 2
#define HAS_UPROVE_P256 4
#define HAS_UPROVE_2048 8

#if defined VEILCARD_PROFILE_IDEMIX
#define PROFILE HAS_IDEMIX
#elif defined VEILCARD_PROFILE_UPROVE
#define PROFILE (HAS_UPROVE_P256 | HAS_UPROVE_2048)
#elif defined VEILCARD_PROFILE_PILOT
#define PROFILE (HAS_IDEMIX | HAS_UPROVE_P256)
#else
#define PROFILE (~0) /* full */
#endif

#if defined VEILCARD_NO_IDEMIX || !(PROFILE & HAS_IDEMIX)
#define WITH_IDEMIX 0
#else
#define WITH_IDEMIX 1
#endif

#if defined VEILCARD_NO_UPROVE_P256 || !(PROFILE & HAS_UPROVE_P256)
#define WITH_UPROVE_P256 0
#else
#define WITH_UPROVE_P256 1
#endif

#if defined VEILCARD_NO_UPROVE_2048 || !(PROFILE & HAS_UPROVE_2048)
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

#if defined VEILCARD_NO_COMPOUND || !(PROFILE & HAS_COMPOUND) || !WITH_IDEMIX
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
