#include "session/rebind.h"

#include <string.h>

/* A rule of the old host, and the same rule opened in the new one. */
typedef struct RulePair {
    Rule *old, *fresh;
} RulePair;

typedef struct Binder {
    Host *host;
    RulePair present; /* of the present pattern */
    RulePair last;    /* the last other one opened */
} Binder;

/* Two folders may each have a rule file of one name, so the name alone does not identify a rule. */
static bool is_same_request(const Rule *one, const Rule *other)
{
    return one && strcmp(one->name, other->name) == 0 && strcmp(one->text, other->text) == 0 &&
           strcmp(one->folder ? one->folder : "", other->folder ? other->folder : "") == 0;
}

static void pair_release(RulePair pair)
{
    rule_release(pair.old);
    rule_release(pair.fresh);
}

static Rule *rule_for(Binder *binder, Rule *old)
{
    if (is_same_request(binder->present.old, old))
        return binder->present.fresh;
    if (is_same_request(binder->last.old, old))
        return binder->last.fresh;
    Task task = {0};
    Rule *rule = NULL;
    if (rule_reopen(binder->host, old, &task, &rule) != XG_OK)
        return NULL;
    pair_release(binder->last);
    binder->last = (RulePair){rule_retain(old), rule};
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

/* Whether two rules are sure to give the same cells. Only those with tables can be compared. */
static bool behave_alike(const XgRule *one, const XgRule *other)
{
    return one->rule_class <= XG_RULE_TABLE && one->rule_class == other->rule_class &&
           one->states == other->states && one->phases == other->phases &&
           memcmp(one->table, other->table, sizeof one->table) == 0;
}

/* Only the present rule's files are watched, so any other may have been edited unnoticed. */
static bool reads_only_watched_files(const Binder *binder, const Rule *rule)
{
    for (size_t i = 0; i < rule->files.count; i++)
        if (!strings_contain(&binder->present.old->files, rule->files.items[i]))
            return false;
    return true;
}

/* Returns whether replaying from the pattern still gives the same cells. */
static bool rebind_origin(Binder *binder, Pattern **place, bool same_code)
{
    Rule *old = rule_retain((*place)->rule);
    rebind(binder, place);
    bool alike = (same_code && reads_only_watched_files(binder, old)) ||
                 behave_alike(&old->run, &(*place)->rule->run);
    rule_release(old);
    return alike;
}

bool rebind_rules(Document *document, Pattern **also, Rule *rule, bool same_code)
{
    Binder binder = {.host = rule->host,
                     .present = {rule_retain(document->pattern->rule), rule_retain(rule)}};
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
    pair_release(binder.present);
    pair_release(binder.last);
    return replayable;
}
