/* After a reload, every pattern must run the new plugins' code. The old host goes only when its
 * last rule does, so the history's patterns are moved over as well. */
#include "commands/controller.h"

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

void rebind_rules(Session *session, Rule *rule, bool same_code)
{
    Document *document = &session->document;
    Binder binder = {.host = session->state.host, .present = rule};
    rebind(&binder, &session->state.pattern);
    rebind(&binder, &document->start);
    rebind(&binder, &document->kept);
    rebind(&binder, &session->floating.underlay);
    for (size_t i = 0; i < document->history.count; i++) {
        Moment *moment = &document->history.moments[i];
        rebind(&binder, &moment->pattern);
        rebind(&binder, &moment->start);
        if (!rebind_origin(&binder, &moment->origin, same_code))
            hold(&moment->origin, moment->pattern);
    }
    bool replayable = true;
    for (size_t i = 0; i < document->timeline.count; i++)
        replayable &= rebind_origin(&binder, &document->timeline.checkpoints[i].pattern, same_code);
    if (!replayable) {
        timeline_clear(&document->timeline);
        timeline_pin(&document->timeline, session->state.pattern);
        lookout_reset(session);
    }
    rule_release(binder.last);
}
