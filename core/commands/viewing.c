/* The view, and the frame that is drawn through it. */
#include "commands/handlers.h"

#include "pattern/convert.h"
#include <string.h>

/* An arrow key pans by 1/PAN_SHARE of the view. */
enum { PAN_SHARE = 8 };

void session_resize(Session *session, int width, int height)
{
    View *view = &session->state.view;
    if (width == view->width && height == view->height)
        return;
    view_resize(view, width, height);
    /* A window manager resizes a new window, and the pattern should still fill it. */
    bool at_start = document_is_at_start(&session->document);
    if (session->viewport.fitted &&
        (at_start || session->viewport.to_field || !session->viewport.serial))
        viewport_fit(session, session->viewport.to_field);
    refresh(session, true);
}

void session_pan(Session *session, int dx, int dy)
{
    view_pan(&session->state.view, dx, dy);
    session->viewport.fitted = session->state.auto_fit = session->state.follow = false;
    refresh(session, true);
}

void session_zoom(Session *session, int steps, int pixel_x, int pixel_y)
{
    view_zoom(&session->state.view, steps, pixel_x, pixel_y);
    session->viewport.fitted = session->state.auto_fit = false;
    viewport_track(session);
    refresh(session, true);
}

static bool do_zoom(Session *session, int steps)
{
    session_zoom(session, steps, session->state.view.width / 2, session->state.view.height / 2);
    return true;
}

static bool do_pan(Session *session, int direction)
{
    const View *view = &session->state.view;
    XgPoint step = direction_step(direction);
    int side = view->width < view->height ? view->width : view->height;
    int pixels = (side / PAN_SHARE / view->scale + 1) * view->scale;
    session_pan(session, (int)-step.x * pixels, (int)-step.y * pixels);
    return true;
}

static bool do_fit(Session *session, int to_field)
{
    viewport_fit(session, to_field);
    return true;
}

static bool do_auto_fit(Session *session)
{
    if (session->state.auto_fit)
        viewport_fit(session, false);
    return true;
}

static bool do_follow(Session *session)
{
    viewport_track(session);
    return true;
}

static bool do_restyle(Session *session)
{
    if (!session->state.by_age && !session->state.trails)
        viewport_forget_ages(session);
    session->viewport.stale = true;
    return true;
}

static bool draw(Session *session)
{
    const SessionState *state = &session->state;
    const Floating *floating = &session->floating;
    Viewport *viewport = &session->viewport;
    if ((state->by_age || state->trails) && !viewport->ages) {
        viewport->ages = ages_new();
        if (!viewport->ages)
            return false;
    }
    FrameStyle style = {.theme = &state->host->config.colors,
                        .grid_lines = state->grid_lines,
                        .bold_lines = true,
                        .mark_specks = true,
                        .by_age = state->by_age,
                        .trails = state->trails,
                        .ages = viewport->ages};
    Task task = {0};
    XgBuilder *builder = state->floating ? builder_new(session->store, &task) : NULL;
    if (builder) {
        /* A paste has one colour, so a trail would hide its live cells. */
        style.paste =
            cells_without_marks(builder, floating->cells->root, floating->cells->rule, false);
        style.paste_at = (XgPoint){state->float_box.left - floating->box.left,
                                   state->float_box.top - floating->box.top};
    }
    const bool drawn =
        shown_render(&session->on_show, floating->underlay ? floating->underlay : state->pattern,
                     session_takes_previews(session), &state->view, &style, &viewport->frame);
    builder_free(builder);
    return drawn;
}

static void ask_for_frame(Session *session)
{
    const View *view = &session->state.view;
    const bool previews = session_takes_previews(session) && view->width > 0 && view->height > 0;
    const BlockRegion region = previews ? shown_ask(&session->on_show, view) : (BlockRegion){0};
    simulation_want_frame(session->motion.simulation, session->viewport.cost,
                          previews ? &region : NULL);
}

const Frame *session_frame(Session *session, uint64_t *serial)
{
    Viewport *viewport = &session->viewport;
    if (viewport->stale || memcmp(&viewport->frame.view, &session->state.view, sizeof(View)) != 0) {
        double began = clock_now();
        viewport->stale = !draw(session);
        if (viewport->stale)
            return NULL;
        viewport->cost = clock_now() - began;
        viewport->serial++;
    }
    if (session->state.running)
        ask_for_frame(session);
    *serial = viewport->serial;
    return &viewport->frame;
}

// clang-format off
const Command VIEW_COMMANDS[] = {
    {"zoom-in", "Zoom In", "Show cells larger",
     "bracketright", MENU_VIEW, 100, .waits = WAITS_FOR_NOTHING, .varied = do_zoom, .variant = 1},
    {"zoom-out", "Zoom Out", "Show more of the universe",
     "bracketleft", MENU_VIEW, 105, .waits = WAITS_FOR_NOTHING, .varied = do_zoom, .variant = -1},
    {"fit", "Fit Pattern", "Show all live cells",
     "f", MENU_VIEW, 110, .waits = WAITS_FOR_NOTHING, .varied = do_fit, .variant = false},
    {"fit-field", "Fit Field", "Show the field",
     "Shift+f", MENU_VIEW, 115, .waits = WAITS_FOR_NOTHING, .varied = do_fit, .variant = true},
    {"pan-left", "Pan Left", "Look further left",
     "Left", MENU_VIEW, 120, .flags = COMMAND_UNLISTED, .waits = WAITS_FOR_NOTHING,
     .varied = do_pan, .variant = GO_LEFT},
    {"pan-right", "Pan Right", "Look further right",
     "Right", MENU_VIEW, 125, .flags = COMMAND_UNLISTED, .waits = WAITS_FOR_NOTHING,
     .varied = do_pan, .variant = GO_RIGHT},
    {"pan-up", "Pan Up", "Look further up",
     "Up", MENU_VIEW, 130, .flags = COMMAND_UNLISTED, .waits = WAITS_FOR_NOTHING, .varied = do_pan,
     .variant = GO_UP},
    {"pan-down", "Pan Down", "Look further down",
     "Down", MENU_VIEW, 135, .flags = COMMAND_UNLISTED, .waits = WAITS_FOR_NOTHING,
     .varied = do_pan, .variant = GO_DOWN},
    {"auto-fit", "Auto-Fit", "Zoom out whenever the pattern outgrows the view",
     "t", MENU_VIEW, 200, .waits = WAITS_FOR_NOTHING, .toggle = offsetof(SessionState, auto_fit),
     .plain = do_auto_fit},
    {"follow", "Follow", "Keep the pattern in the middle of the view",
     "o", MENU_VIEW, 205, .waits = WAITS_FOR_NOTHING, .toggle = offsetof(SessionState, follow),
     .plain = do_follow},
    {"grid-lines", "Grid Lines", "Draw lines between large cells",
     "g", MENU_VIEW, 300, .waits = WAITS_FOR_NOTHING, .toggle = offsetof(SessionState, grid_lines),
     .plain = do_restyle},
    {"age", "Colour by Age", "Colour cells by how long they have lived",
     "a", MENU_VIEW, 305, .waits = WAITS_FOR_NOTHING, .toggle = offsetof(SessionState, by_age),
     .plain = do_restyle},
    {"trails", "Trails", "Leave a fading trail where cells have been",
     "Shift+t", MENU_VIEW, 310, .waits = WAITS_FOR_NOTHING,
     .toggle = offsetof(SessionState, trails), .plain = do_restyle},
    {"graph", "Population Graph", "Plot the population as the pattern runs",
     "Shift+g", MENU_VIEW, 315, .waits = WAITS_FOR_NOTHING,
     .toggle = offsetof(SessionState, graph)},
    {0},
};
// clang-format on
