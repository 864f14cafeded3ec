/* Pausing a run when it settles. */
#include "commands/handlers.h"

static bool do_watch_settling(Session *session)
{
    settle_watch_reset(&session->settle_watch);
    session_check_settling(session);
    return true;
}

// clang-format off
const Command ANALYSIS_COMMANDS[] = {
    {"pause-when-settled", "Pause When Settled",
     "Pause when the pattern dies or its population repeats",
     "", MENU_RUN, 300, .toggle = offsetof(SessionState, pause_when_settled),
     .plain = do_watch_settling},
    {0},
};
// clang-format on
