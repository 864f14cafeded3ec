#include "session/rebind.h"

#include <string.h>

typedef struct Binder {
    Host *host;
    Rule *present; /* of the present pattern */
    Rule *last;    /* the last other one opened */
} Binder;

static bool is_called(const Rule *rule, const Rule *old)
{
    return rule && strcmp(rule->name, old->name) == 0;
}

static Rule *rule_for(Binder *binder, const Rule *old)
{
    if (is_called(binder->present, old))
        return binder->present;
    if (is_called(binder->last, old))
        return binder->last;
    Task task = {0};
    Rule *rule = NULL;
    if (rule_open(binder->host, old->name, old->folder, &task, &rule) != XG_OK)
        return NULL;
    rule_release(binder->last);
    binder->last = rule;
    return rule;
}

/* A pattern whose rule is gone keeps the old one, which still works. */
static void rebind(Binder *binder, Pattern **place)
{
    if (!*place || (*place)->rule->host == binder->host)
        return;
    Task task = {0};
    Pattern *bound = NULL;
    Draft draft = pattern_draft(*place);
    draft.rule = rule_for(binder, draft.rule);
    if (draft.rule && pattern_new(&draft, &task, &bound) == XG_OK) {
        pattern_release(*place);
        *place = bound;
    }
}

/* Whether a run under the one is a run under the other. Only tables can be compared. */
static bool behave_alike(const XgRule *one, const XgRule *other)
{
    return one->rule_class != XG_RULE_FUNCTION && one->rule_class == other->rule_class &&
           one->states == other->states && one->phases == other->phases &&
           memcmp(one->table, other->table, sizeof one->table) == 0;
}

/* Returns whether what followed from the pattern still does. */
static bool rebind_origin(Binder *binder, Pattern **place, bool same_code)
{
    Rule *old = rule_retain((*place)->rule);
    rebind(binder, place);
    bool alike = same_code || behave_alike(&old->run, &(*place)->rule->run);
    rule_release(old);
    return alike;
}

bool rebind_rules(Document *document, Pattern **also, Rule *rule, bool same_code)
{
    Binder binder = {.host = rule->host, .present = rule};
    rebind(&binder, &document->pattern);
    rebind(&binder, &document->start);
    rebind(&binder, &document->lineage.file->kept);
    rebind(&binder, also);
    for (size_t i = 0; i < document->history.count; i++) {
        Moment *moment = &document->history.moments[i];
        rebind(&binder, &moment->pattern);
        rebind(&binder, &moment->start);
        rebind(&binder, &moment->lineage.file->kept);
        if (!rebind_origin(&binder, &moment->origin, same_code))
            pattern_assign(&moment->origin, moment->pattern);
    }
    bool replayable = true;
    for (size_t i = 0; i < document->timeline.count; i++)
        replayable &= rebind_origin(&binder, &document->timeline.checkpoints[i].pattern, same_code);
    if (!replayable) {
        timeline_clear(&document->timeline);
        timeline_pin(&document->timeline, document->pattern);
    }
    rule_release(binder.last);
    return replayable;
}
