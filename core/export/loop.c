#include "export/loop.h"

#include "run/universe.h"
#include "tree/edit.h"

typedef struct Likeness {
    bool whole; /* the same cells, wherever they are */
    bool in_place, in_region;
} Likeness;

static const XgNode *shape_of(XgBuilder *builder, const Pattern *pattern)
{
    return tree_rebase(builder, pattern->root, pattern->extent.left, pattern->extent.top);
}

static XgStatus compare(const Pattern *first, const Pattern *now, const XgBox *region, Task *task,
                        Likeness *likeness)
{
    XgBuilder *builder = builder_new(first->store, task);
    if (!builder)
        return XG_FULL;
    const XgNode *part = region ? tree_crop(builder, first->root, *region) : NULL;
    likeness->in_region = part && part == tree_crop(builder, now->root, *region);
    likeness->in_place = now->root == first->root;
    likeness->whole = mpz_cmp(now->population, first->population) == 0 &&
                      shape_of(builder, now) == shape_of(builder, first);
    const XgStatus status = builder_status(builder);
    builder_free(builder);
    return status;
}

/* What is outside a region may yet disturb it, so its period counts only when it comes twice. */
static XgStatus search(Universe *universe, const Pattern *first, const XgBox *region, Task *task,
                       Loop *loop)
{
    bool recurred[LOOP_MAX_PERIOD + 1] = {false};
    const uint32_t last = region ? 2 * LOOP_MAX_PERIOD : LOOP_MAX_PERIOD;
    for (uint32_t after = 1; after <= last; after++) {
        Pattern *now = NULL;
        Likeness like = {0};
        XgStatus status = universe_next(universe, NULL, task, &now);
        if (status == XG_OK)
            status = compare(first, now, region, task, &like);
        pattern_release(now);
        if (status != XG_OK)
            return status;
        if (like.whole || (like.in_region && after % 2 == 0 && recurred[after / 2])) {
            const uint32_t period = like.whole ? after : after / 2;
            *loop = (Loop){period > 1 ? period : 0, like.whole && !like.in_place};
            break;
        }
        if (after <= LOOP_MAX_PERIOD)
            recurred[after] = like.in_region;
    }
    return XG_OK;
}

XgStatus loop_find(Host *host, const char *engine, Pattern *pattern, const XgBox *region,
                   Task *task, Loop *loop)
{
    *loop = (Loop){0};
    if (!pattern->root)
        return XG_OK;
    Universe *universe = NULL;
    XgStatus status = universe_open(host, engine, pattern, task, &universe);
    if (status == XG_OK)
        status = search(universe, pattern, region, task, loop);
    universe_close(universe);
    return status;
}
