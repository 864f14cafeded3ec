#include "files/rule_cache.h"

#include <stdlib.h>
#include <string.h>

static bool is_same(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static void forget(CachedRule *cached)
{
    free(cached->text);
    rule_release(cached->rule);
    *cached = (CachedRule){0};
}

XgStatus rule_cache_open(RuleCache *cache, Host *host, const char *text, const char *folder,
                         Task *task, Rule **opened)
{
    for (size_t i = 0; cache && i < RULE_CACHE_SIZE; i++) {
        const CachedRule *cached = &cache->rules[i];
        if (is_same(cached->text, text) && is_same(cached->rule->folder, folder)) {
            *opened = rule_retain(cached->rule);
            return XG_OK;
        }
    }
    const XgStatus status = rule_open(host, text, folder, task, opened);
    char *copy = cache && status == XG_OK ? strdup(text) : NULL;
    if (copy) {
        CachedRule *place = &cache->rules[cache->next++ % RULE_CACHE_SIZE];
        forget(place);
        *place = (CachedRule){copy, rule_retain(*opened)};
    }
    return status;
}

void rule_cache_free(RuleCache *cache)
{
    for (size_t i = 0; i < RULE_CACHE_SIZE; i++)
        forget(&cache->rules[i]);
}
