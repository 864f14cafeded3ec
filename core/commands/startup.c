#include "commands/startup.h"

#include "commands/rewrite.h"

typedef struct Starting {
    Work work;
    FirstPattern first;
} Starting;

static XgStatus perform(Work *work, Task *task)
{
    return first_pattern(&((Starting *)work)->first, task, &work->result);
}

static bool finish(Session *session, Work *work)
{
    return work->path
               ? show_opened_pattern(session, work->result, work->path)
               : show_soup(session, work->result, &((Starting *)work)->first.soup, CHANGE_SINGLE);
}

static const WorkType START = {sizeof(Starting), WORK_CHANGES, perform, finish, NULL};

bool startup_begin(Session *session)
{
    const SessionOptions *options = session->options;
    Starting *starting = session_new_work(
        session, &START, options->pattern ? "Opening" : "Making a soup", options->pattern);
    if (!starting)
        return false;
    Work *work = &starting->work;
    /* The field has grown or shrunk to any bounded grid, but a size that was asked for stands. */
    Soup soup = present_soup(&session->state);
    if (options->soup_width) {
        soup.width = options->soup_width;
        soup.height = options->soup_height;
    }
    starting->first = (FirstPattern){options, work->host, work->store, soup, work->pattern->rule};
    return options->pattern
               ? session_start_work(session, work)
               : start_work_on_cells(session, work, (double)soup.width * (double)soup.height);
}
