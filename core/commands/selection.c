/* The selection, and the edits that act on it. */
#include "commands/rewrite.h"

#include "base/number.h"
#include "files/save.h"
#include "tree/soup.h"

enum { CLIPBOARD_LIMIT = 64 << 20 };

void session_select(Session *session, XgPoint from, XgPoint to)
{
    from = point_within_reach(from);
    to = point_within_reach(to);
    session->state.selection =
        (XgBox){from.x < to.x ? from.x : to.x, from.y < to.y ? from.y : to.y,
                from.x < to.x ? to.x : from.x, from.y < to.y ? to.y : from.y};
    session->state.has_selection = true;
    refresh(session, true);
}

bool do_select_all(Session *session)
{
    SessionState *state = &session->state;
    XgBox box;
    if (!state->pattern->root)
        return refuse(session, "There are no live cells to select");
    if (!box_of_pattern(state->pattern, &box))
        return refuse_out_of_reach(session);
    state->selection = box;
    state->has_selection = true;
    return true;
}

bool do_select_none(Session *session)
{
    session->state.has_selection = false;
    return true;
}

static const XgNode *recipe_delete(Rewrite *rewrite, XgBuilder *builder)
{
    return tree_clear(builder, rewrite->work.pattern->root, rewrite->from);
}

static const XgNode *recipe_crop(Rewrite *rewrite, XgBuilder *builder)
{
    return tree_crop(builder, rewrite->work.pattern->root, rewrite->from);
}

bool do_delete(Session *session)
{
    Rewrite *rewrite = rewrite_new(session, "Deleting", recipe_delete);
    return rewrite && rewrite_start(session, rewrite);
}

bool do_crop(Session *session)
{
    Rewrite *rewrite = rewrite_new(session, "Cropping", recipe_crop);
    return rewrite && rewrite_start(session, rewrite);
}

static const XgNode *recipe_copy(Rewrite *rewrite, XgBuilder *builder)
{
    Work *work = &rewrite->work;
    Task *task = builder_task(builder);
    XgStatus status = pattern_cut_out(work->pattern, rewrite->from, task, &rewrite->cells);
    if (status == XG_OK)
        status = save_text(work->host, rewrite->cells, CLIPBOARD_LIMIT, task, &work->text);
    builder_note(builder, status);
    return work->pattern->root;
}

static const XgNode *recipe_cut(Rewrite *rewrite, XgBuilder *builder)
{
    recipe_copy(rewrite, builder);
    return recipe_delete(rewrite, builder);
}

static bool finish_copy(Session *session, Rewrite *rewrite)
{
    if (!rewrite->cells->root)
        return refuse(session, "There are no live cells in the selection");
    if (!document_edit(session, rewrite->work.result, CHANGE_SINGLE))
        return false;
    bytes_free(&session->copy);
    session->copy = rewrite->work.text;
    rewrite->work.text = (Bytes){0};
    char count[NUMBER_SHORT_SIZE];
    number_abbreviate(rewrite->cells->population, count);
    say(session, "%s %s cell%s", rewrite->recipe == recipe_cut ? "Cut" : "Copied", count,
        mpz_cmp_ui(rewrite->cells->population, 1) ? "s" : "");
    return true;
}

static bool copy_with(Session *session, Recipe recipe)
{
    Rewrite *rewrite = rewrite_new(session, "Copying", recipe);
    if (!rewrite)
        return false;
    rewrite->finish = finish_copy;
    return rewrite_start(session, rewrite);
}

bool do_copy(Session *session)
{
    return copy_with(session, recipe_copy);
}

bool do_cut(Session *session)
{
    return copy_with(session, recipe_cut);
}

bool session_take_copy(Session *session, char **text, size_t *size)
{
    if (!session->copy.data)
        return false;
    *text = session->copy.data;
    *size = session->copy.size;
    session->copy = (Bytes){0};
    return true;
}

static const XgNode *recipe_relocate(Rewrite *rewrite, XgBuilder *builder)
{
    const XgNode *rest = recipe_delete(rewrite, builder);
    return tree_combine(builder, rest, recipe_carry(rewrite, builder), COMBINE_OVER);
}

static bool finish_relocate(Session *session, Rewrite *rewrite)
{
    if (!document_edit(session, rewrite->work.result, CHANGE_SINGLE))
        return false;
    session->state.selection = rewrite->to;
    return true;
}

static bool relocate(Session *session, unsigned orientation, XgPoint by)
{
    XgBox to = session->state.selection;
    if (!box_orient(&to, orientation) || !box_shift(&to, by))
        return refuse_out_of_reach(session);
    Rewrite *rewrite = rewrite_new(session, "Moving", recipe_relocate);
    if (!rewrite)
        return false;
    rewrite->to = to;
    rewrite->orientation = orientation;
    rewrite->finish = finish_relocate;
    return rewrite_start(session, rewrite);
}

bool do_orient(Session *session, int orientation)
{
    return session->state.floating ? floating_orient(session, (unsigned)orientation)
                                   : relocate(session, (unsigned)orientation, (XgPoint){0, 0});
}

bool do_nudge(Session *session, int direction)
{
    return session->state.floating ? floating_nudge(session, direction_step(direction))
                                   : relocate(session, 0, direction_step(direction));
}

static const XgNode *recipe_fill(Rewrite *rewrite, XgBuilder *builder)
{
    const XgNode *rest = recipe_delete(rewrite, builder);
    const XgNode *soup = soup_make(builder, rewrite->from, rewrite->density, rewrite->seed);
    return tree_combine(builder, rest, soup, COMBINE_OVER);
}

bool do_random_fill(Session *session)
{
    XgBox box = session->state.selection;
    if (box.right - box.left >= SOUP_MAX_SIDE || box.bottom - box.top >= SOUP_MAX_SIDE)
        return refuse(session, "A random fill can be at most %d cells a side", SOUP_MAX_SIDE);
    Rewrite *rewrite = rewrite_new(session, "Filling", recipe_fill);
    if (!rewrite)
        return false;
    rewrite->seed = soup_fresh_seed();
    rewrite->effort = box_area(box);
    return rewrite_start(session, rewrite);
}
