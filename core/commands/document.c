/* Every change of the present pattern goes through here, so that undo, the timeline, the graph and
 * the simulation all hear of it. */
#include "commands/handlers.h"

#include <stdlib.h>
#include <string.h>

/* Thinning a run's checkpoints to this many comes before forgetting any edit. */
enum { FEW_CHECKPOINTS = 16 };

void hold(Pattern **place, Pattern *pattern)
{
    pattern_retain(pattern);
    pattern_release(*place);
    *place = pattern;
}

/* A reload makes new patterns of old ones, so pointers alone do not tell. */
static bool is_same(const Pattern *one, const Pattern *other)
{
    return one && one->root == other->root && mpz_cmp(one->generation, other->generation) == 0 &&
           strcmp(one->rule->name, other->rule->name) == 0;
}

bool document_is_at_start(const Session *session)
{
    return is_same(session->document.start, session->state.pattern);
}

bool document_has_work_to_lose(const Session *session)
{
    return session->state.pattern->root && !is_same(session->document.kept, session->state.pattern);
}

static void add_sample(Session *session, const Pattern *pattern)
{
    Sample sample = {rough_count(pattern->generation), rough_count(pattern->population)};
    size_t count = session->state.sample_count;
    while (count > 0 && session->samples[count - 1].generation >= sample.generation)
        count--;
    if (count == GRAPH_SAMPLES)
        memmove(session->samples, session->samples + 1, --count * sizeof sample);
    session->samples[count] = sample;
    session->state.sample_count = count + 1;
}

void document_show(Session *session, Pattern *pattern)
{
    if (session->floating.underlay)
        floating_drop(session);
    hold(&session->state.pattern, pattern);
    session->picture.stale = true;
    add_sample(session, pattern);
    if (!session->stroking)
        viewing_track(session);
}

static Moment present_moment(const Session *session)
{
    const SessionState *state = &session->state;
    const Document *document = &session->document;
    Pattern *origin = timeline_origin(&document->timeline, state->pattern->generation);
    return (Moment){.pattern = state->pattern,
                    .start = document->start,
                    .origin = origin ? origin : state->pattern,
                    .lineage = document->lineage,
                    .has_selection = state->has_selection,
                    .selection = state->selection,
                    .field_width = state->field_width,
                    .field_height = state->field_height,
                    .density = state->density,
                    .seed = state->seed,
                    .is_soup = state->is_soup};
}

bool document_record(Session *session, Change change)
{
    Document *document = &session->document;
    if (document->opening || (change != CHANGE_SINGLE && change == document->last_change))
        return true;
    Moment present = present_moment(session);
    if (!history_record(&document->history, &present))
        return refuse(session, "out of memory");
    document->last_change = change;
    return true;
}

static bool over_budget(const Session *session, uint64_t allowance)
{
    uint64_t budget = (uint64_t)session->state.host->config.history_memory << 20;
    return store_memory(session->store) > budget + allowance;
}

void document_trim(Session *session)
{
    Document *document = &session->document;
    const Pattern *present = session->state.pattern;
    while (document->timeline.count > FEW_CHECKPOINTS && over_budget(session, document->own_bytes))
        timeline_thin(&document->timeline, present->generation);
    if (!over_budget(session, document->own_bytes))
        return;
    /* The present is no history. It is measured only now, since that visits every node. */
    Task task = {0};
    TreeSize size;
    if (tree_size(present->root, &task, &size) == XG_OK)
        document->own_bytes = size.bytes;
    while (over_budget(session, document->own_bytes) &&
           (history_forget_one(&document->history) ||
            timeline_thin(&document->timeline, present->generation)))
        continue;
}

/* For every change but the passing of generations. */
static void changed_by_hand(Session *session, Pattern *pattern)
{
    session->motion.seek = SEEK_NONE;
    lookout_reset(session);
    document_show(session, pattern);
    document_trim(session);
    motion_drive(session);
}

bool document_edit(Session *session, Pattern *pattern, Change change)
{
    Document *document = &session->document;
    SessionState *state = &session->state;
    bool new_cells = pattern->root != state->pattern->root;
    if (!new_cells && pattern->rule == state->pattern->rule)
        return true;
    if (!document_record(session, change))
        return false;
    if (new_cells || state->unsaved)
        document->lineage.edit = ++document->last_number;
    if (mpz_cmp(pattern->generation, document->start->generation) == 0) {
        hold(&document->start, pattern);
        document->lineage.start_edit = document->lineage.edit;
        state->is_soup &= !new_cells;
    }
    timeline_pin(&document->timeline, pattern);
    /* The run goes on as part of this step, so that one undo takes the edit back. */
    session->motion.recorded = true;
    changed_by_hand(session, pattern);
    return true;
}

static void restart_timeline(Document *document, Pattern *origin)
{
    timeline_clear(&document->timeline);
    timeline_pin(&document->timeline, origin);
}

static void forget_surroundings(Session *session)
{
    session->state.sample_count = 0;
    session->document.own_bytes = 0;
    viewing_forget_ages(session);
}

bool document_replace(Session *session, Pattern *pattern, Change change)
{
    Document *document = &session->document;
    if (!document_record(session, change))
        return false;
    autosave_set_aside(session, 0);
    document->lineage = (Lineage){.document = ++document->last_number};
    hold(&document->start, pattern);
    hold(&document->kept, pattern);
    restart_timeline(document, pattern);
    session->state.running = session->state.has_selection = session->state.is_soup = false;
    forget_surroundings(session);
    changed_by_hand(session, pattern);
    motion_check_engine(session);
    return refresh(session, true);
}

void document_set_path(Session *session, const char *path, const char *format, uint64_t document)
{
    Document *own = &session->document;
    free(own->path);
    free(own->format);
    own->path = strdup(path);
    own->format = own->path && format ? strdup(format) : NULL;
    own->path_document = document;
}

/* Keeps as much of the timeline as is also the past of the moment returned to. */
static void rejoin_timeline(Document *document, const Moment *from, const Moment *to)
{
    Timeline *timeline = &document->timeline;
    mpz_srcptr edited = to->origin->generation;
    bool same_document = from->lineage.document == to->lineage.document;
    if (same_document && is_same(timeline_origin(timeline, edited), to->origin))
        timeline_branch(timeline, edited);
    else if (same_document && mpz_cmp(edited, from->pattern->generation) == 0 &&
             mpz_cmp(edited, to->pattern->generation) == 0)
        timeline_pin(timeline, to->origin);
    else
        restart_timeline(document, to->origin);
    timeline_add(timeline, to->pattern);
}

bool do_travel(Session *session, int forward)
{
    Document *document = &session->document;
    SessionState *state = &session->state;
    if (state->floating) {
        floating_drop(session);
        return true;
    }
    Moment from = present_moment(session);
    Moment to;
    if (!history_travel(&document->history, forward, &from, &to))
        return refuse(session, "There is nothing to %s", forward ? "redo" : "undo");
    bool other_document = from.lineage.document != to.lineage.document;
    autosave_take_back(session, to.lineage.edit);
    if (other_document)
        autosave_set_aside(session, to.lineage.edit);
    rejoin_timeline(document, &from, &to);
    hold(&document->start, to.start);
    document->lineage = to.lineage;
    document->last_change = CHANGE_SINGLE;
    state->running = session->stroking = false;
    state->has_selection = to.has_selection;
    state->selection = to.selection;
    state->field_width = to.field_width;
    state->field_height = to.field_height;
    state->seed = to.seed;
    state->is_soup = to.is_soup;
    if (other_document) {
        state->density = to.density;
        forget_surroundings(session);
    }
    changed_by_hand(session, to.pattern);
    moment_release(&to);
    motion_check_engine(session);
    refresh(session, true);
    if (other_document)
        viewing_fit(session, state->is_soup);
    return true;
}

bool document_restart(Session *session, Pattern *start)
{
    Document *document = &session->document;
    if (!document_record(session, CHANGE_SINGLE))
        return false;
    autosave_set_aside(session, document->lineage.start_edit);
    timeline_add(&document->timeline, session->state.pattern);
    if (is_same(timeline_before(&document->timeline, start->generation), start))
        timeline_branch(&document->timeline, start->generation);
    else
        restart_timeline(document, start);
    hold(&document->start, start);
    document->lineage.edit = document->lineage.start_edit;
    session->state.running = false;
    viewing_forget_ages(session);
    changed_by_hand(session, start);
    return true;
}

void document_free(Document *document)
{
    history_free(&document->history);
    timeline_clear(&document->timeline);
    pattern_release(document->start);
    pattern_release(document->kept);
    free(document->path);
    free(document->format);
}
