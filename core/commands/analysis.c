/* Identifying a pattern, and pausing a run when it settles. */
#include "commands/rewrite.h"

#include "base/number.h"
#include "run/identify.h"
#include "run/settle.h"

/* So many looks follow on from each other, which finds the very generation. After that they start
 * from the present, to keep up with a fast run. */
enum { CLOSE_LOOKS = 32 };

typedef struct Identifying {
    Work work;
    bool partial;
    XgBox box;
    Identity identity;
} Identifying;

static XgStatus perform_identify(Work *work, Task *task)
{
    Identifying *identifying = (Identifying *)work;
    XgStatus status = XG_OK;
    if (identifying->partial)
        status = pattern_cut_out(work->pattern, identifying->box, task, &work->result);
    if (status != XG_OK)
        return status;
    return identify(work->host, work->engine, work->result ? work->result : work->pattern,
                    IDENTIFY_DEFAULT_LIMIT, task, &identifying->identity);
}

static bool finish_identify(Session *session, Work *work)
{
    const Identifying *identifying = (Identifying *)work;
    char text[MESSAGE_SIZE];
    identity_describe(&identifying->identity, text, sizeof text);
    say(session, "%s%s", identifying->partial ? "Selection: " : "", text);
    session->state.message_is_result = true;
    return true;
}

static const WorkType IDENTIFY = {sizeof(Identifying), 0, perform_identify, finish_identify, NULL};

bool do_identify(Session *session)
{
    for (Work *work = session->works; work; work = work->next)
        if (work->type == &IDENTIFY)
            work_abandon(work);
    Identifying *identifying = work_new(session, &IDENTIFY, "Identifying", NULL);
    if (!identifying)
        return false;
    identifying->partial = session->state.has_selection;
    identifying->box = session->state.selection;
    return work_start(session, &identifying->work);
}

typedef struct Look {
    Work work;
    Settling settling;
} Look;

static XgStatus perform_look(Work *work, Task *task)
{
    return settle_look_ahead(work->host, work->engine, work->pattern, task,
                             &((Look *)work)->settling, &work->result);
}

static bool finish_look(Session *session, Work *work)
{
    Lookout *lookout = &session->lookout;
    const Settling *settling = &((Look *)work)->settling;
    lookout->work = NULL;
    if (work->job.status != XG_OK) {
        lookout->spent = true;
        return refuse(session, "Cannot tell when this settles: %s",
                      task_message(&work->job.task, work->job.status));
    }
    lookout->found = settling->found;
    lookout->period = settling->period;
    mpz_add_ui(lookout->generation, work->pattern->generation, settling->after);
    hold(&lookout->onward, work->result);
    lookout->looks++;
    lookout_check(session);
    return true;
}

static const WorkType LOOK = {sizeof(Look), WORK_UNSEEN, perform_look, finish_look, NULL};

void lookout_reset(Session *session)
{
    Lookout *lookout = &session->lookout;
    work_abandon(lookout->work);
    lookout->work = NULL;
    hold(&lookout->onward, NULL);
    lookout->looks = 0;
    lookout->found = lookout->spent = false;
}

/* Goes back to the generation if the run has overshot it. Resuming then runs on undisturbed. */
static void pause_settled(Session *session)
{
    Lookout *lookout = &session->lookout;
    char number[NUMBER_SHORT_SIZE];
    number_abbreviate(lookout->generation, number);
    if (!session->state.pattern->root)
        say(session, "Died out by generation %s", number);
    else if (lookout->period == 1)
        say(session, "Settled by generation %s: the population is steady", number);
    else
        say(session, "Settled by generation %s: the population repeats with period %u", number,
            lookout->period);
    lookout->spent = true;
    motion_seek(session, SEEK_SCRUB, lookout->generation);
}

void lookout_check(Session *session)
{
    const SessionState *state = &session->state;
    Lookout *lookout = &session->lookout;
    if (!state->pause_when_settled || !state->running || lookout->spent || lookout->work ||
        session->stroking || work_find(session, WORK_CHANGES, 0))
        return;
    /* Unless one was found, this is where the last look began. */
    if (lookout->looks > 0 && mpz_cmp(state->pattern->generation, lookout->generation) < 0)
        return;
    if (lookout->found) {
        pause_settled(session);
        return;
    }
    lookout->work = work_new(session, &LOOK, "Looking ahead", NULL);
    if (!lookout->work)
        return;
    if (lookout->onward && (lookout->looks < CLOSE_LOOKS ||
                            mpz_cmp(lookout->onward->generation, state->pattern->generation) > 0))
        hold(&lookout->work->pattern, lookout->onward);
    work_start(session, lookout->work);
}

bool do_watch_settling(Session *session)
{
    lookout_reset(session);
    lookout_check(session);
    return true;
}
