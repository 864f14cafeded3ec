#include "session/settle_watch.h"

#include "base/number.h"
#include "run/settle.h"
#include "session/document.h"
#include <stdio.h>

/* This many looks each begin where the last ended, which finds the exact generation. Later ones
 * begin at the present, to keep up with a fast run. */
enum { CLOSE_LOOKS = 32 };

typedef struct Look {
    Work work;
    Settling settling;
} Look;

static XgStatus perform_look(Work *work, Task *task)
{
    return settle_look_ahead(work->host, work->engine, work->pattern, task,
                             &((Look *)work)->settling, &work->result);
}

static const WorkType LOOK = {sizeof(Look), WORK_BACKGROUND, .perform = perform_look};

void settle_watch_reset(SettleWatch *watch)
{
    work_abandon(watch->work);
    watch->work = NULL;
    pattern_assign(&watch->onward, NULL);
    watch->looks = 0;
    watch->found = watch->done = false;
}

bool settle_watch_check(SettleWatch *watch, WorkQueue *queue, const WorkInput *input)
{
    mpz_srcptr now = input->pattern->generation;
    if (watch->done || watch->work || (watch->looks > 0 && mpz_cmp(now, watch->generation) < 0))
        return false;
    if (watch->found) {
        watch->done = true;
        return true;
    }
    WorkInput from = *input;
    if (watch->onward &&
        (watch->looks < CLOSE_LOOKS || mpz_cmp(watch->onward->generation, now) > 0))
        from.pattern = watch->onward;
    watch->work = work_create(&LOOK, &from, "Looking ahead", NULL);
    if (watch->work)
        work_start(queue, watch->work);
    return false;
}

bool settle_watch_finish(SettleWatch *watch)
{
    const Look *look = (Look *)watch->work;
    watch->work = NULL;
    if (look->work.job.status != XG_OK) {
        watch->done = true;
        return false;
    }
    watch->found = look->settling.found;
    watch->period = look->settling.period;
    mpz_add_ui(watch->generation, look->work.pattern->generation, look->settling.after);
    pattern_assign(&watch->onward, look->work.result);
    watch->looks++;
    return true;
}

void settle_watch_describe(const SettleWatch *watch, const Pattern *present,
                           char text[MESSAGE_SIZE])
{
    char number[NUMBER_SHORT_SIZE];
    number_abbreviate(watch->generation, number);
    if (!present->root)
        snprintf(text, MESSAGE_SIZE, "Died out by generation %s", number);
    else if (watch->period == 1)
        snprintf(text, MESSAGE_SIZE, "Settled by generation %s: the population is steady", number);
    else
        snprintf(text, MESSAGE_SIZE,
                 "Settled by generation %s: the population repeats with period %u", number,
                 watch->period);
}
