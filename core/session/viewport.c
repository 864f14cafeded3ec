#include "session/viewport.h"

/* Fitting a few cells zooms in no further than this many pixels a cell. */
enum { FIT_MAX_SCALE = 24 };

void viewport_fit(Session *session, bool to_field)
{
    SessionState *state = &session->state;
    if (to_field || mpz_sgn(state->shown->population) == 0)
        view_fit_box(&state->view, state->field, VIEW_MAX_SCALE);
    else
        view_fit_extent(&state->view, &state->shown->extent, FIT_MAX_SCALE);
    session->viewport.fitted = true;
    session->viewport.to_field = to_field;
}

void viewport_track(Session *session)
{
    SessionState *state = &session->state;
    if (mpz_sgn(state->shown->population) == 0)
        return;
    if (state->auto_fit && !view_shows(&state->view, &state->shown->extent))
        viewport_fit(session, false);
    if (state->follow) {
        view_centre(&state->view, &state->shown->extent);
        session->viewport.fitted = false;
    }
}

void viewport_forget_ages(Session *session)
{
    ages_free(session->viewport.ages);
    session->viewport.ages = NULL;
}
