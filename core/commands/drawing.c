/* Drawing cells with the pointer. */
#include "commands/rewrite.h"

#include "base/parse.h"
#include "tree/walk.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In a view zoomed far out, a twitch of the pointer spans more cells than could be drawn. */
enum { LONGEST_LINE = 1 << 17 };

static bool do_tool(Session *session, int tool)
{
    session->state.tool = (PointerTool)tool;
    return true;
}

static bool do_draw_state(Session *session, const char *argument)
{
    unsigned states = session->state.pattern->rule->run.states;
    uint64_t state = 0;
    if (!parse_whole(argument, &state) || state < 1 || state >= states)
        return refuse(session, "This rule's live states are 1 to %u", states - 1);
    session->state.draw_state = (uint8_t)state;
    session->state.tool = TOOL_DRAW;
    return true;
}

static bool is_tool(const Session *session, int tool)
{
    return session->state.tool == (PointerTool)tool;
}

const char *needs_states(const Session *session)
{
    return session->state.pattern->rule->run.states > 2 ? NULL
                                                        : "This rule has only one live state";
}

static void draw_state_value(const Session *session, char *text, size_t size)
{
    snprintf(text, size, "%u", session->state.draw_state);
}

static void draw_state_choices(const Session *session, Choices *choices)
{
    const Rule *rule = session->state.pattern->rule;
    for (unsigned state = 1; state < rule->run.states; state++) {
        const char *name = rule->info.state_names[state];
        char number[12];
        char label[96];
        snprintf(number, sizeof number, "%u", state);
        snprintf(label, sizeof label, "%s%s%s%s", name ? "" : "State ", number, name ? "  " : "",
                 name ? name : "");
        choices_add(choices, number, label);
    }
}

/* The share `part / whole` of a distance, rounded to the nearest cell. */
static int64_t share(int64_t distance, int64_t part, int64_t whole)
{
    int64_t cells = whole ? (2 * llabs(distance) * part + whole) / (2 * whole) : 0;
    return distance < 0 ? -cells : cells;
}

static const XgNode *line_of(XgBuilder *builder, XgPoint from, XgPoint to, uint8_t state)
{
    int64_t dx = to.x - from.x;
    int64_t dy = to.y - from.y;
    int64_t steps = llabs(dx) > llabs(dy) ? llabs(dx) : llabs(dy);
    for (int64_t i = 0; i <= steps; i++)
        builder_put_run(builder, from.x + share(dx, i, steps), from.y + share(dy, i, steps), 1,
                        state);
    return builder_take_root(builder);
}

/* The cost depends only on the line's length and the tree's depth, so this needs no thread. */
static bool draw_line(Session *session, XgPoint to)
{
    const Pattern *pattern = session->state.pattern;
    uint8_t state = session->stroke_state;
    Task task = {0};
    XgBuilder *builder = builder_new(session->store, &task);
    if (!builder)
        return refuse_for(session, &task, XG_FULL);
    const XgNode *line = line_of(builder, session->stroke_at, to, state ? state : 1);
    if (pattern->rule->grid.topology != XG_UNBOUNDED)
        line = tree_crop(builder, line, pattern->rule->grid.box);
    Draft draft = pattern_draft(pattern);
    draft.root = tree_combine(builder, pattern->root, line, state ? COMBINE_OVER : COMBINE_ERASE);
    Pattern *drawn = NULL;
    XgStatus status = builder_status(builder);
    if (status == XG_OK)
        status = pattern_new(&draft, &task, &drawn);
    builder_free(builder);
    bool done = status == XG_OK ? session_edit(session, drawn, CHANGE_STROKE)
                                : refuse_for(session, &task, status);
    pattern_release(drawn);
    session->stroke_at = to;
    return done;
}

static bool is_addressable(XgPoint cell)
{
    return cell.x >= -XG_REACH && cell.x <= XG_REACH && cell.y >= -XG_REACH && cell.y <= XG_REACH;
}

static bool is_near(int64_t one, int64_t other)
{
    return one <= other + LONGEST_LINE && other <= one + LONGEST_LINE;
}

bool session_stroke_begin(Session *session, XgPoint cell)
{
    const SessionState *state = &session->state;
    say(session, "%s", "");
    if (!session_is_free(session))
        return refresh(session, false);
    if (!is_addressable(cell))
        return refresh(session, refuse_out_of_reach(session));
    /* The toggle goes by the cell that the user saw, before any newer generation is taken up. */
    if (!state->running || state->previewing)
        session_catch_up(session);
    if (state->previewing)
        return refresh(session, refuse(session, "Still working out this generation: try again"));
    bool is_set = tree_cell(state->pattern->root, cell.x, cell.y) == state->draw_state;
    session->stroke_state = is_set ? 0 : state->draw_state;
    session->stroke_at = cell;
    session->stroking = true;
    session->document.last_change = CHANGE_SINGLE;
    return refresh(session, draw_line(session, cell));
}

bool session_stroke_to(Session *session, XgPoint cell)
{
    if (!session->stroking)
        return false;
    if (!session_is_free(session))
        return refresh(session, false);
    if (!is_addressable(cell))
        return refresh(session, refuse_out_of_reach(session));
    if (!is_near(cell.x, session->stroke_at.x) || !is_near(cell.y, session->stroke_at.y))
        return refresh(session, refuse(session, "Zoom in to draw lines"));
    session_collect(session, 0);
    return refresh(session, draw_line(session, cell));
}

void session_stroke_end(Session *session)
{
    session->stroking = false;
}

// clang-format off
const Command DRAWING_COMMANDS[] = {
    {"tool-draw", "Draw", "The pointer draws and erases cells",
     "d", MENU_EDIT, 600, .varied = do_tool, .variant = TOOL_DRAW, .is_on = is_tool},
    {"tool-select", "Select", "The pointer selects a rectangle",
     "s", MENU_EDIT, 605, .varied = do_tool, .variant = TOOL_SELECT, .is_on = is_tool},
    {"tool-pan", "Pan", "The pointer drags the view",
     "p", MENU_EDIT, 610, .varied = do_tool, .variant = TOOL_PAN, .is_on = is_tool},
    {"draw-state", "Drawing State", "Choose the state that the pointer draws",
     "Shift+d", MENU_EDIT, 615, .argument = "STATE", .needs = needs_states,
     .request = REQUEST_CHOICE, .with_text = do_draw_state, .value = draw_state_value,
     .choices = draw_state_choices},
    {0},
};
// clang-format on
