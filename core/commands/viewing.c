/* The view, and the frame that is drawn through it. */
#include "commands/handlers.h"

#include <string.h>

/* A fit of a few cells stops at the first figure in pixels a cell. An arrow key pans by the view's
 * size over the second. */
enum { FIT_MAX_SCALE = 24, PAN_SHARE = 8 };

void viewing_fit(Session *session, bool to_field)
{
    SessionState *state = &session->state;
    if (to_field || !state->pattern->root)
        view_fit_box(&state->view, state->field, VIEW_MAX_SCALE);
    else
        view_fit_extent(&state->view, &state->pattern->extent, FIT_MAX_SCALE);
    session->picture.fitted = true;
    session->picture.to_field = to_field;
}

void viewing_track(Session *session)
{
    SessionState *state = &session->state;
    if (!state->pattern->root)
        return;
    if (state->auto_fit && !view_shows(&state->view, &state->pattern->extent))
        viewing_fit(session, false);
    if (state->follow) {
        view_centre(&state->view, &state->pattern->extent);
        session->picture.fitted = false;
    }
}

void viewing_forget_ages(Session *session)
{
    ages_free(session->picture.ages);
    session->picture.ages = NULL;
}

void session_resize(Session *session, int width, int height)
{
    View *view = &session->state.view;
    if (width == view->width && height == view->height)
        return;
    view_resize(view, width, height);
    /* A window manager resizes a new window, and the pattern should still fill it. */
    bool at_start = document_is_at_start(session);
    if (session->picture.fitted &&
        (at_start || session->picture.to_field || !session->picture.serial))
        viewing_fit(session, session->picture.to_field);
    refresh(session, true);
}

void session_pan(Session *session, int dx, int dy)
{
    view_pan(&session->state.view, dx, dy);
    session->picture.fitted = session->state.auto_fit = session->state.follow = false;
    refresh(session, true);
}

void session_zoom(Session *session, int steps, int pixel_x, int pixel_y)
{
    view_zoom(&session->state.view, steps, pixel_x, pixel_y);
    session->picture.fitted = session->state.auto_fit = false;
    viewing_track(session);
    refresh(session, true);
}

bool do_zoom(Session *session, int steps)
{
    session_zoom(session, steps, session->state.view.width / 2, session->state.view.height / 2);
    return true;
}

bool do_pan(Session *session, int direction)
{
    const View *view = &session->state.view;
    XgPoint step = direction_step(direction);
    int side = view->width < view->height ? view->width : view->height;
    int pixels = (side / PAN_SHARE / view->scale + 1) * view->scale;
    session_pan(session, (int)-step.x * pixels, (int)-step.y * pixels);
    return true;
}

bool do_fit(Session *session, int to_field)
{
    viewing_fit(session, to_field);
    return true;
}

bool do_auto_fit(Session *session)
{
    if (session->state.auto_fit)
        viewing_fit(session, false);
    return true;
}

bool do_follow(Session *session)
{
    viewing_track(session);
    return true;
}

bool do_restyle(Session *session)
{
    if (!session->state.by_age && !session->state.trails)
        viewing_forget_ages(session);
    session->picture.stale = true;
    return true;
}

static bool draw(Session *session)
{
    const SessionState *state = &session->state;
    const Floating *floating = &session->floating;
    Picture *picture = &session->picture;
    if ((state->by_age || state->trails) && !picture->ages) {
        picture->ages = ages_new();
        if (!picture->ages)
            return false;
    }
    FrameStyle style = {.theme = &state->host->config.colors,
                        .grid_lines = state->grid_lines,
                        .mark_specks = true,
                        .by_age = state->by_age,
                        .trails = state->trails,
                        .ages = picture->ages};
    if (state->floating) {
        style.paste = floating->cells->root;
        style.paste_at = (XgPoint){state->float_box.left - floating->box.left,
                                   state->float_box.top - floating->box.top};
    }
    return frame_render(&picture->frame, floating->underlay ? floating->underlay : state->pattern,
                        &state->view, &style);
}

const Frame *session_frame(Session *session, uint64_t *serial)
{
    Picture *picture = &session->picture;
    if (picture->stale || memcmp(&picture->frame.view, &session->state.view, sizeof(View)) != 0) {
        double began = clock_now();
        picture->stale = !draw(session);
        if (picture->stale)
            return NULL;
        picture->cost = clock_now() - began;
        picture->serial++;
    }
    if (session->state.running)
        simulation_want_frame(session->motion.simulation, picture->cost);
    *serial = picture->serial;
    return &picture->frame;
}
