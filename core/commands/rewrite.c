#include "commands/rewrite.h"

#include "pattern/convert.h"

/* Work on up to this many cells takes a few milliseconds at worst, so it needs no thread. */
#define CHEAP_CELLS 50000.0

static XgStatus perform(Work *work, Task *task)
{
    Rewrite *rewrite = (Rewrite *)work;
    XgBuilder *builder = builder_new(work->store, task);
    if (!builder)
        return XG_FULL;
    Draft draft = pattern_draft(work->pattern);
    if (rewrite->rule)
        draft.rule = rewrite->rule;
    const XgNode *whole = draft.root = rewrite->recipe(rewrite, builder);
    bool is_new = whole != work->pattern->root || rewrite->rule;
    if (is_new && !rewrite->floats && draft.rule->grid.topology != XG_UNBOUNDED)
        draft.root = tree_crop(builder, whole, draft.rule->grid.box);
    XgStatus status = builder_status(builder);
    if (status == XG_OK)
        status = pattern_new(&draft, task, &work->result);
    if (draft.root != whole)
        task_warn(task, "Cells beyond the edge of the grid were left out");
    builder_free(builder);
    return status;
}

static bool finish(Session *session, Work *work)
{
    Rewrite *rewrite = (Rewrite *)work;
    return rewrite->finish ? rewrite->finish(session, rewrite)
                           : session_edit(session, work->result, CHANGE_SINGLE);
}

static void dispose(Work *work)
{
    Rewrite *rewrite = (Rewrite *)work;
    pattern_release(rewrite->cells);
    rule_release(rewrite->rule);
}

static const WorkType REWRITE = {sizeof(Rewrite), WORK_CHANGES, perform, finish, dispose};

Rewrite *rewrite_new(Session *session, const char *verb, Recipe recipe)
{
    Rewrite *rewrite = session_new_work(session, &REWRITE, verb, NULL);
    if (rewrite) {
        rewrite->recipe = recipe;
        rewrite->from = rewrite->to = session->state.selection;
        rewrite->density = session->state.density;
    }
    return rewrite;
}

bool start_work_on_cells(Session *session, Work *work, double cells)
{
    return cells <= CHEAP_CELLS ? session_do_work_here(session, work)
                                : session_start_work(session, work);
}

bool rewrite_start(Session *session, Rewrite *rewrite)
{
    double cells = rewrite->effort + rough_count(rewrite->work.pattern->population);
    if (rewrite->cells)
        cells += rough_count(rewrite->cells->population);
    return start_work_on_cells(session, &rewrite->work, cells);
}

const XgNode *recipe_keep(Rewrite *rewrite, XgBuilder *builder)
{
    const Pattern *pattern = rewrite->work.pattern;
    return rewrite->rule ? cells_for_rule(builder, pattern->root, pattern->rule, rewrite->rule)
                         : pattern->root;
}

const XgNode *recipe_carry(Rewrite *rewrite, XgBuilder *builder)
{
    unsigned orientation = rewrite->orientation;
    XgBox from = rewrite->from;
    const XgNode *cells = tree_crop(builder, rewrite->work.pattern->root, from);
    if (orientation & ORIENT_TRANSPOSE)
        from = (XgBox){from.top, from.left, from.bottom, from.right};
    int64_t left = orientation & ORIENT_MIRROR_X ? -1 - from.right : from.left;
    int64_t top = orientation & ORIENT_MIRROR_Y ? -1 - from.bottom : from.top;
    return tree_translate(builder, tree_orient(builder, cells, orientation),
                          rewrite->to.left - left, rewrite->to.top - top);
}

XgStatus pattern_cut_out(const Pattern *pattern, XgBox box, Task *task, Pattern **part)
{
    XgBuilder *builder = builder_new(pattern->store, task);
    if (!builder)
        return XG_FULL;
    Draft draft = {.store = pattern->store,
                   .root = tree_crop(builder, pattern->root, box),
                   .rule = pattern->rule};
    XgStatus status = builder_status(builder);
    if (status == XG_OK)
        status = pattern_new(&draft, task, part);
    builder_free(builder);
    return status;
}

static int64_t within_reach(int64_t value)
{
    if (value < -XG_REACH)
        return -XG_REACH;
    return value < XG_REACH ? value : XG_REACH - 1;
}

XgPoint point_within_reach(XgPoint point)
{
    return (XgPoint){within_reach(point.x), within_reach(point.y)};
}

bool box_of_pattern(const Pattern *pattern, XgBox *box)
{
    return pattern->root && extent_to_box(&pattern->extent, 0, box) && box->right < XG_REACH &&
           box->bottom < XG_REACH;
}

XgPoint box_centre(XgBox box)
{
    return (XgPoint){box.left + (box.right - box.left) / 2, box.top + (box.bottom - box.top) / 2};
}

double box_area(XgBox box)
{
    return ((double)(box.right - box.left) + 1) * ((double)(box.bottom - box.top) + 1);
}

static bool shift(int64_t *value, int64_t by)
{
    return !__builtin_add_overflow(*value, by, value) && within_reach(*value) == *value;
}

bool box_shift(XgBox *box, XgPoint by)
{
    XgBox moved = *box;
    bool fits = shift(&moved.left, by.x) && shift(&moved.right, by.x) && shift(&moved.top, by.y) &&
                shift(&moved.bottom, by.y);
    if (fits)
        *box = moved;
    return fits;
}

/* The centre cell stays the centre, so four turns bring a box back. */
bool box_orient(XgBox *box, unsigned orientation)
{
    if (!(orientation & ORIENT_TRANSPOSE))
        return true;
    XgPoint centre = box_centre(*box);
    XgBox turned = {box->top, box->left, box->bottom, box->right};
    if (!box_shift(&turned, (XgPoint){centre.x - centre.y, centre.y - centre.x}))
        return false;
    *box = turned;
    return true;
}

bool refuse_out_of_reach(Session *session)
{
    return refuse(session, "Cells can be edited only within 2^62 of the origin");
}
