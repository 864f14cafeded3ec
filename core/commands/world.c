/* The commands that start afresh, and those that change the field and the rule. */
#include "commands/rewrite.h"

#include "run/universe.h"
#include "tree/soup.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool finish_restart(Session *session, Rewrite *rewrite)
{
    return document_restart(session, rewrite->work.result);
}

/* A rule chosen in mid-run is a setting that the user means to keep. */
bool do_restart(Session *session)
{
    Pattern *start = session->document.start;
    Rule *rule = session->state.pattern->rule;
    if (document_is_at_start(session)) {
        motion_halt(session);
        return true;
    }
    if (strcmp(start->rule->name, rule->name) == 0)
        return document_restart(session, start);
    Rewrite *rewrite = rewrite_new(session, "Restarting", recipe_keep);
    if (!rewrite)
        return false;
    hold(&rewrite->work.pattern, start);
    rewrite->rule = rule_retain(rule);
    rewrite->finish = finish_restart;
    return rewrite_start(session, rewrite);
}

static const XgNode *recipe_soup(Rewrite *rewrite, XgBuilder *builder)
{
    return soup_make(builder, rewrite->to, rewrite->density, rewrite->seed);
}

static void take_field(Session *session, XgBox field)
{
    session->state.field_width = field.right - field.left + 1;
    session->state.field_height = field.bottom - field.top + 1;
    refresh(session, true);
}

static bool finish_soup(Session *session, Rewrite *rewrite)
{
    SessionState *state = &session->state;
    if (!document_replace(session, rewrite->work.result, rewrite->change))
        return false;
    state->seed = rewrite->seed;
    state->density = rewrite->density;
    state->is_soup = true;
    take_field(session, rewrite->to);
    viewing_fit(session, true);
    return true;
}

static Rewrite *new_soup(Session *session, int64_t width, int64_t height)
{
    if (width > SOUP_MAX_SIDE || height > SOUP_MAX_SIDE) {
        refuse(session, "A soup can be at most %d cells a side", SOUP_MAX_SIDE);
        return NULL;
    }
    Rewrite *rewrite = rewrite_new(session, "Making a soup", recipe_soup);
    if (rewrite) {
        rewrite->fresh = true;
        rewrite->to = soup_field(width, height);
        rewrite->effort = box_area(rewrite->to);
        rewrite->seed = session->state.seed;
        rewrite->finish = finish_soup;
    }
    return rewrite;
}

bool world_make_soup(Session *session, uint64_t seed)
{
    Rewrite *rewrite = new_soup(session, session->state.field_width, session->state.field_height);
    if (!rewrite)
        return false;
    rewrite->seed = seed;
    return rewrite_start(session, rewrite);
}

bool do_randomize(Session *session)
{
    return world_make_soup(session, soup_fresh_seed());
}

bool do_seed(Session *session, const char *argument)
{
    uint64_t seed = 0;
    if (!parse_whole(argument, &seed))
        return refuse(session, "\"%s\" is not a seed: it takes a whole number", argument);
    return world_make_soup(session, seed);
}

bool do_clear(Session *session)
{
    Task task = {0};
    Pattern *blank = NULL;
    Draft draft = {.store = session->store, .rule = session->state.pattern->rule};
    XgStatus status = pattern_new(&draft, &task, &blank);
    if (status != XG_OK)
        return refuse_for(session, &task, status);
    bool cleared = document_replace(session, blank, CHANGE_SINGLE);
    pattern_release(blank);
    if (cleared && session->state.view.level > 0)
        viewing_fit(session, true); /* close enough to draw */
    return cleared;
}

/* Such a soup is made again when its settings change, so that their effect shows. */
static bool shows_fresh_soup(const Session *session)
{
    return session->state.is_soup && !session->state.running && document_is_at_start(session);
}

bool do_density(Session *session, const char *argument)
{
    SessionState *state = &session->state;
    char *end = NULL;
    double density = strtod(argument, &end) / 100;
    if (end == argument || end[strspn(end, " %")] || !(density >= 0 && density <= 1))
        return refuse(session, "\"%s\" is not a density: it takes 0 to 100 per cent", argument);
    if (!shows_fresh_soup(session) || density == state->density) {
        state->density = density;
        return true;
    }
    Rewrite *rewrite = new_soup(session, state->field_width, state->field_height);
    if (!rewrite)
        return false;
    rewrite->density = density;
    rewrite->change = CHANGE_DENSITY;
    return rewrite_start(session, rewrite);
}

/* A rule that the chosen engine can run, or NULL with a message. */
static Rule *open_rule(Session *session, const char *text, const XgGrid *grid)
{
    const SessionState *state = &session->state;
    char suffix[GRID_SUFFIX_SIZE];
    grid_format(grid, suffix);
    char *whole = NULL;
    if (asprintf(&whole, "%s%s", text, suffix) < 0) {
        refuse(session, "out of memory");
        return NULL;
    }
    Task task = {0};
    Rule *rule = NULL;
    XgStatus status = rule_open(state->host, whole, state->pattern->rule->folder, &task, &rule);
    free(whole);
    if (status == XG_OK) {
        status = universe_check(state->host, state->engine, rule, &task);
        if (status == XG_OK)
            return rule;
        rule_release(rule);
    }
    refuse_for(session, &task, status);
    return NULL;
}

/* The rule's field shows its canonical spelling, which may look nothing like what was typed. */
static void say_name_of_rule(Session *session)
{
    Choice *known = NULL;
    const size_t count = session_choices(session, COMMAND_RULE, &known);
    for (size_t i = 0; i < count; i++)
        if (known[i].current && strcasecmp(known[i].label, known[i].argument) != 0)
            say(session, "The rule is %s, which is written %s", known[i].label, known[i].argument);
    free(known);
}

static bool finish_rule(Session *session, Rewrite *rewrite)
{
    const bool is_another =
        strcmp(rewrite->rule->info.name, session->state.pattern->rule->info.name) != 0;
    if (!document_edit(session, rewrite->work.result, CHANGE_SINGLE))
        return false;
    if (is_another)
        say_name_of_rule(session);
    return motion_check_engine(session);
}

/* Takes over the rule, which may be NULL after a failure. */
static bool change_rule(Session *session, Rule *rule)
{
    if (!rule)
        return false;
    /* A rule without a table may come from a file that has been edited since. */
    bool same = strcmp(rule->name, session->state.pattern->rule->name) == 0 &&
                rule->run.rule_class != XG_RULE_FUNCTION;
    Rewrite *rewrite = same ? NULL : rewrite_new(session, "Changing the rule", recipe_keep);
    if (!rewrite) {
        rule_release(rule);
        return same;
    }
    rewrite->rule = rule;
    rewrite->finish = finish_rule;
    return rewrite_start(session, rewrite);
}

bool do_rule(Session *session, const char *argument)
{
    const SessionState *state = &session->state;
    const XgGrid none = {.topology = XG_UNBOUNDED};
    bool keeps_grid = !strchr(argument, ':') && state->edges != EDGES_OTHER;
    return change_rule(
        session, open_rule(session, argument, keeps_grid ? &state->pattern->rule->grid : &none));
}

bool do_edges(Session *session, const char *argument)
{
    static const XgTopology topologies[] = {
        [EDGES_INFINITE] = XG_UNBOUNDED, [EDGES_WRAP] = XG_TORUS, [EDGES_WALLS] = XG_PLANE};
    const SessionState *state = &session->state;
    int edges = choice_index(session, COMMAND_EDGES, argument);
    if (edges < 0)
        return false;
    XgGrid grid = {
        .topology = topologies[edges], .width = state->field_width, .height = state->field_height};
    return change_rule(session, open_rule(session, state->pattern->rule->info.name, &grid));
}

static bool finish_field(Session *session, Rewrite *rewrite)
{
    if (rewrite->rule ? !finish_rule(session, rewrite) : !document_record(session, CHANGE_SINGLE))
        return false;
    take_field(session, rewrite->to);
    viewing_fit(session, true);
    return true;
}

static bool set_field(Session *session, int64_t width, int64_t height)
{
    const SessionState *state = &session->state;
    const Rule *old = state->pattern->rule;
    if (width == state->field_width && height == state->field_height)
        return true;
    Rule *rule = NULL;
    if (state->edges != EDGES_INFINITE) {
        XgGrid grid = {.topology = old->grid.topology,
                       .width = width,
                       .height = height,
                       .twist_x = old->grid.twist_x};
        rule = open_rule(session, old->info.name, &grid);
        if (!rule)
            return false;
    }
    bool remake = shows_fresh_soup(session);
    Rewrite *rewrite =
        remake ? new_soup(session, width, height) : rewrite_new(session, "Resizing", recipe_keep);
    if (!rewrite) {
        rule_release(rule);
        return false;
    }
    rewrite->rule = rule;
    rewrite->to = soup_field(width, height);
    if (!remake)
        rewrite->finish = finish_field;
    return rewrite_start(session, rewrite);
}

bool do_field(Session *session, const char *argument)
{
    char *end = NULL;
    long long width = strtoll(argument, &end, 10);
    long long height = width;
    size_t between = strspn(end, " xX,*");
    if (between > 0 && end[between])
        height = strtoll(end + between, &end, 10);
    if (end[strspn(end, " ")] || width < 1 || height < 1 || width > SOUP_MAX_SIDE ||
        height > SOUP_MAX_SIDE)
        return refuse(session, "\"%s\" is not a size: try 200x150, with sides of 1 to %d", argument,
                      SOUP_MAX_SIDE);
    return set_field(session, width, height);
}
