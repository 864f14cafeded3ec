/* Work that makes a new pattern from an old one's tree: at once if that is cheap, else as a job. */
#ifndef CORE_COMMANDS_REWRITE_H
#define CORE_COMMANDS_REWRITE_H

#include "commands/handlers.h"
#include "tree/edit.h"

typedef struct Rewrite Rewrite;

/* Gives the new root, from work.pattern and the members below. */
typedef const XgNode *(*Recipe)(Rewrite *rewrite, XgBuilder *builder);

struct Rewrite {
    Work work;
    Recipe recipe;
    bool (*finish)(Session *session, Rewrite *rewrite); /* applies work.result */

    Rule *rule;    /* of the result, if not the pattern's; released with the work */
    bool floats;   /* the result is not cut to the grid */
    double effort; /* cells that the recipe makes besides those it is given */

    /* For the recipe and the finish. */
    XgBox from, to;
    XgPoint spacing;
    unsigned orientation;
    PasteMode mode;
    bool again;
    Pattern *cells; /* released with the work */
    double density;
    int64_t generations;
    uint64_t seed;
    StateMix mix;
};

/* Without a finish, the result is an edit. NULL, with a message, if memory ran out. */
Rewrite *rewrite_new(Session *session, const char *verb, Recipe recipe);
/* Does work here if it handles few cells, and otherwise starts it. */
bool start_work_on_cells(Session *session, Work *work, double cells);
/* Takes over the rewrite. */
bool rewrite_start(Session *session, Rewrite *rewrite);

/* Recipes: the cells as they are, or as `rule` has them; and those of `from` turned by
 * `orientation` and put in `to`. */
const XgNode *recipe_keep(Rewrite *rewrite, XgBuilder *builder);
const XgNode *recipe_carry(Rewrite *rewrite, XgBuilder *builder);
/* The cells in a box as a pattern of their own, at generation 0. */
XgStatus pattern_cut_out(const Pattern *pattern, XgBox box, Task *task, Pattern **part);

/* ---- Boxes that can be edited: those within -XG_REACH..XG_REACH - 1 ---- */

XgPoint point_within_reach(XgPoint point);
/* False for an empty pattern too. */
bool box_of_pattern(const Pattern *pattern, XgBox *box);
XgPoint box_centre(XgBox box);
double box_area(XgBox box);
/* These return false, changing nothing, if the box would be out of reach. */
bool box_shift(XgBox *box, XgPoint by);
/* Turns a box about its centre. */
bool box_orient(XgBox *box, unsigned orientation);
bool refuse_out_of_reach(Session *session);

#endif
