#include "render/reel.h"

#include <string.h>

static XgStatus advance(Reel *reel, Task *task, Pattern **next)
{
    XgStatus status = XG_OK;
    if (reel->universe == NULL)
        status = universe_open(reel->host, reel->engine, reel->first, task, &reel->universe);
    if (status != XG_OK)
        return status;
    mpz_t one;
    mpz_init_set_ui(one, 1);
    status = universe_advance(reel->universe, reel->step != NULL ? reel->step : one, task);
    mpz_clear(one);
    return status == XG_OK ? universe_snapshot(reel->universe, task, next) : status;
}

XgStatus reel_next(Reel *reel, Task *task)
{
    if (task_cancelled(task))
        return XG_CANCELLED;
    if (reel->pattern == NULL) {
        reel->pattern = pattern_retain(reel->first);
        return XG_OK;
    }
    Task step = {.parent = task};
    Pattern *next = NULL;
    XgStatus status = advance(reel, &step, &next);
    if (status != XG_OK) {
        memcpy(task->message, step.message, sizeof task->message);
        return status;
    }
    pattern_release(reel->pattern);
    reel->pattern = next;
    return XG_OK;
}

void reel_rewind(Reel *reel)
{
    if (reel->universe != NULL)
        universe_close(reel->universe);
    pattern_release(reel->pattern);
    reel->universe = NULL;
    reel->pattern = NULL;
}
