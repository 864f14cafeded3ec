#include "export/frame_source.h"

#include "tree/edit.h"

/* Rounded to a multiple of the pattern's size, so that the move costs hardly any new nodes. */
static void choose_corner(const Extent *extent, mpz_t x, mpz_t y)
{
    extent_size(extent, x, y);
    const size_t bits = mpz_sizeinbase(mpz_cmp(x, y) > 0 ? x : y, 2);
    mpz_tdiv_q_2exp(x, extent->left, bits);
    mpz_tdiv_q_2exp(y, extent->top, bits);
    mpz_mul_2exp(x, x, bits);
    mpz_mul_2exp(y, y, bits);
}

static XgStatus recentre(FrameSource *reel, Task *task)
{
    XgBuilder *builder = builder_new(reel->first->store, task);
    if (builder == NULL)
        return XG_FULL;
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    choose_corner(&reel->first->extent, x, y);
    Draft draft = pattern_draft(reel->pattern);
    draft.root = tree_rebase(builder, draft.root, x, y);
    mpz_clears(x, y, NULL);
    XgStatus status = builder_status(builder);
    if (status == XG_OK)
        status = pattern_new(&draft, task, &reel->shown);
    builder_free(builder);
    return status;
}

static XgStatus advance(FrameSource *reel, Task *task, Pattern **next)
{
    XgStatus status = XG_OK;
    if (reel->pattern == NULL) {
        *next = pattern_retain(reel->first);
        return XG_OK;
    }
    if (reel->universe == NULL)
        status = universe_open(reel->host, reel->engine, reel->first, task, &reel->universe);
    return status == XG_OK ? universe_next(reel->universe, reel->step, task, next) : status;
}

static void set_pattern(FrameSource *reel, Pattern *pattern)
{
    pattern_release(reel->pattern);
    pattern_release(reel->shown);
    reel->pattern = pattern;
    reel->shown = reel->recentre ? NULL : pattern_retain(pattern);
}

XgStatus frame_source_next(FrameSource *reel, Task *task)
{
    Pattern *next = NULL;
    XgStatus status = task_cancelled(task) ? XG_CANCELLED : advance(reel, task, &next);
    if (status != XG_OK)
        return status;
    set_pattern(reel, next);
    return reel->recentre ? recentre(reel, task) : XG_OK;
}

void frame_source_rewind(FrameSource *reel)
{
    universe_close(reel->universe);
    reel->universe = NULL;
    set_pattern(reel, NULL);
}
