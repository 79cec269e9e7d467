#include "allocator.h"

#include "credential.h"

#define SURVEY pub.as.survey
#define MOST_ROOTS (SLOTS * sizeof(Roots) + 2)

/* Lists the roots, ended by zeros, and gives their number. */
static BYTE list_roots(void) {
  BYTE *root = SURVEY.roots;
  const Slot *slot = slots;
  BOOL issuing = session.stage != STAGE_NONE;

  block_clear(MOST_ROOTS + POOL_PAGES, SURVEY.roots);
  *root++ = (BYTE)(session.issuance.pages * issuing);
  *root++ = (BYTE)(session.issuance.key * issuing);
  do {
    copy(root, &slot->roots, sizeof(Roots));
    root += sizeof(Roots) * (slot->roots.pages != NO_PAGE);
  } while (++slot != NO_SLOT);
  return (BYTE)(root - SURVEY.roots);
}

/* Each step marks a new page, or takes the next root if it meets a marked one. */
static void mark_used_pages(void) {
  BYTE roots = list_roots();
  BYTE taken = 0;
  BYTE page = NO_PAGE;

  block_clear(1 + POOL_PAGES, SURVEY.used);
  SURVEY.used[NO_PAGE] = TRUE;
  do {
    BOOL done = SURVEY.used[page];

    SURVEY.used[page] = TRUE;
    page = (BYTE)(done * SURVEY.roots[taken] + (1 - done) * pool_links[page]);
    taken += done;
  } while (taken <= roots);
}

BYTE allocator_take(BYTE count, BYTE successor) {
  BYTE page = 0;

  mark_used_pages();
  copy(SURVEY.links, pool_links, sizeof pool_links);
  do {
    BOOL wanted = (SURVEY.used[++page] == 0) & (count != 0);

    /* Page 0 takes the link when this page is not wanted. */
    SURVEY.links[page * wanted] = successor;
    successor = (BYTE)(successor + wanted * (page - successor));
    count -= wanted;
  } while ((page != POOL_PAGES) & (count != 0));
  if (count != 0) {
    return NO_PAGE;
  }
  /* The links of pages in use are rewritten as they were. One write is cheaper than one a page. */
  store(pool_links + 1, SURVEY.links + 1, page);
  return successor;
}

BYTE allocator_free_pages(void) {
  BYTE page = POOL_PAGES;
  BYTE count = POOL_PAGES;

  mark_used_pages();
  do {
    count -= SURVEY.used[page];
  } while (--page != 0);
  return count;
}
