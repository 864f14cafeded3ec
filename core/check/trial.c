#include "check/trial.h"

#include "tree/walk.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPOILT_COPIES = 200 };

unsigned trial_random(Trial *trial, unsigned limit)
{
    trial->seed = trial->seed * UINT64_C(6364136223846793005) + 1;
    return (unsigned)((trial->seed >> 32) * limit >> 32);
}

const XgNode *trial_soup(Trial *trial, XgBox box, unsigned states)
{
    for (int64_t y = box.top; y <= box.bottom; y++)
        for (int64_t x = box.left; x <= box.right; x++) {
            /* Most are of state 1, without which many rules do nothing. */
            unsigned state = trial_random(trial, 2) ? 1 : 1 + trial_random(trial, states - 1);
            if (trial_random(trial, 9) < 4)
                builder_put_run(trial->builder, x, y, 1, (uint8_t)state);
        }
    return builder_take_root(trial->builder);
}

typedef struct Search {
    const XgNode *other;
    XgPoint found;
} Search;

static XgStatus stop_at_difference(void *user, int64_t x, int64_t y, uint64_t length, uint8_t state)
{
    Search *search = user;
    for (; length > 0; length--, x++)
        if (tree_cell(search->other, x, y) != state) {
            search->found = (XgPoint){x, y};
            return XG_DECLINED;
        }
    return XG_OK;
}

XgStatus trial_compare(Trial *trial, const XgNode *actual, const XgNode *expected)
{
    if (actual == expected)
        return builder_status(trial->builder);
    Search search = {.other = actual};
    XgStatus status = tree_each_run(expected, trial->task, stop_at_difference, &search);
    search.other = expected;
    if (status == XG_OK)
        status = tree_each_run(actual, trial->task, stop_at_difference, &search);
    if (status != XG_DECLINED)
        return status;
    XgPoint at = search.found;
    return task_fail(trial->task, "the cell at (%" PRId64 ", %" PRId64 ") is %d, and should be %d",
                     at.x, at.y, tree_cell(actual, at.x, at.y), tree_cell(expected, at.x, at.y));
}

XgStatus trial_explain(Trial *trial, XgStatus status, const char *format, ...)
{
    if (status == XG_OK || status == XG_DECLINED)
        return status;
    char context[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    task_fail(trial->task, "%s: %s", context, task_message(trial->task, status));
    return status;
}

XgStatus trial_spoil(Trial *trial, const Bytes *file, void (*read)(Trial *, const Bytes *))
{
    static const char surprises[] = "\n\n-09 $#!\377";
    for (unsigned i = 0; i < SPOILT_COPIES && file->size != 0; i++) {
        size_t place = trial_random(trial, (unsigned)file->size);
        Bytes copy = {.size = i % 2 ? file->size : place};
        copy.data = calloc(copy.size + BYTES_PADDING, 1);
        if (!copy.data)
            return task_out_of_memory(trial->task);
        memcpy(copy.data, file->data, copy.size);
        if (i % 2)
            copy.data[place] = surprises[trial_random(trial, sizeof surprises - 1)];
        read(trial, &copy);
        free(copy.data);
    }
    return XG_OK;
}
