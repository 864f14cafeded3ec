#include "pattern/convert.h"

#include "tree/edit.h"

static uint8_t convert_state(unsigned state, const Rule *from, const Rule *to)
{
    const bool known = state < to->run.states;
    if (!from->has_marks)
        return (uint8_t)(known ? state : 1);
    const bool dead = from->info.dead[state];
    return (uint8_t)(known && to->has_marks && to->info.dead[state] == dead ? state : !dead);
}

const XgNode *cells_for_rule(XgBuilder *builder, const XgNode *root, const Rule *from,
                             const Rule *to)
{
    uint8_t map[XG_MAX_STATES];
    for (unsigned state = 0; state < XG_MAX_STATES; state++)
        map[state] = convert_state(state, from, to);
    const XgNode *converted = tree_map_states(builder, root, map);
    if (converted == root || builder_status(builder) != XG_OK)
        return converted;
    if (from->has_marks)
        task_warn(builder_task(builder),
                  "kept the live cells, and dropped the marks that %.120s lacks",
                  to->name_without_grid);
    else
        task_warn(builder_task(builder),
                  "%.120s has no states above %u, so those cells became state 1",
                  to->name_without_grid, to->run.states - 1);
    return converted;
}

const XgNode *cells_without_marks(XgBuilder *builder, const XgNode *root, const Rule *rule,
                                  bool as_state_one)
{
    uint8_t map[XG_MAX_STATES];
    for (unsigned state = 0; state < XG_MAX_STATES; state++)
        map[state] = (uint8_t)(rule->info.dead[state] ? 0 : as_state_one ? 1 : state);
    return tree_map_states(builder, root, map);
}

XgStatus pattern_with_rule(const Pattern *pattern, Rule *rule, Task *task, Pattern **converted)
{
    XgBuilder *builder = builder_new(pattern->store, task);
    if (!builder)
        return XG_FULL;
    Draft draft = pattern_draft(pattern);
    draft.rule = rule;
    draft.root = cells_for_rule(builder, pattern->root, pattern->rule, rule);
    XgStatus status = builder_status(builder);
    if (status == XG_OK)
        status = pattern_new(&draft, task, converted);
    builder_free(builder);
    return status;
}
