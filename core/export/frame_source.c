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

static XgStatus recentre(FrameSource *source, Task *task)
{
    XgBuilder *builder = builder_new(source->first->store, task);
    if (builder == NULL)
        return XG_FULL;
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    choose_corner(&source->first->extent, x, y);
    Draft draft = pattern_draft(source->pattern);
    draft.root = tree_rebase(builder, draft.root, x, y);
    mpz_clears(x, y, NULL);
    XgStatus status = builder_status(builder);
    if (status == XG_OK)
        status = pattern_new(&draft, task, &source->shown);
    builder_free(builder);
    return status;
}

static XgStatus advance(FrameSource *source, Task *task, Pattern **next)
{
    XgStatus status = XG_OK;
    if (source->pattern == NULL) {
        *next = pattern_retain(source->first);
        return XG_OK;
    }
    if (source->universe == NULL)
        status =
            universe_open(source->host, source->engine, source->first, task, &source->universe);
    return status == XG_OK ? universe_next(source->universe, source->step, task, next) : status;
}

static void set_pattern(FrameSource *source, Pattern *pattern)
{
    pattern_release(source->pattern);
    pattern_release(source->shown);
    source->pattern = pattern;
    source->shown = source->recentre ? NULL : pattern_retain(pattern);
}

XgStatus frame_source_next(FrameSource *source, Task *task)
{
    Pattern *next = NULL;
    XgStatus status = task_cancelled(task) ? XG_CANCELLED : advance(source, task, &next);
    if (status != XG_OK)
        return status;
    set_pattern(source, next);
    return source->recentre ? recentre(source, task) : XG_OK;
}

void frame_source_rewind(FrameSource *source)
{
    universe_close(source->universe);
    source->universe = NULL;
    set_pattern(source, NULL);
}
