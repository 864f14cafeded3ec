#include "pages.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* A large range starts on a huge page, so that its huge pages stay whole when it moves. */
static char *map_aligned(size_t size)
{
    const size_t slack = size >= HUGE_PAGE ? HUGE_PAGE : 0;
    char *range =
        mmap(NULL, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (range == MAP_FAILED)
        return NULL;
    if (!slack)
        return range;
    const size_t lead = round_up((uintptr_t)range, HUGE_PAGE) - (uintptr_t)range;
    if (lead)
        munmap(range, lead);
    munmap(range + lead + size, slack - lead);
    return range + lead;
}

static bool move_pages(Pages *pages, char *target, size_t size)
{
#ifdef MREMAP_FIXED
    if (pages->size >= HUGE_PAGE)
        return mremap(pages->base, pages->size, size, MREMAP_MAYMOVE | MREMAP_FIXED, target) !=
               MAP_FAILED;
#endif
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE)
        madvise(target, size, MADV_HUGEPAGE);
#endif
    if (pages->size)
        memcpy(target, pages->base, pages->size);
    pages_free(pages);
    return true;
}

bool pages_resize(Pages *pages, size_t size)
{
    size = round_up(size, (size_t)sysconf(_SC_PAGESIZE));
    if (size <= pages->size) {
        if (size < pages->size && munmap((char *)pages->base + size, pages->size - size) == 0)
            pages->size = size;
        return true;
    }
    char *target = map_aligned(size);
    if (!target)
        return false;
    if (!move_pages(pages, target, size)) {
        munmap(target, size);
        return false;
    }
    *pages = (Pages){target, size};
    return true;
}

void pages_free(Pages *pages)
{
    if (pages->size)
        munmap(pages->base, pages->size);
    *pages = (Pages){0};
}
