/* The rules that one thread opened last, so that many small patterns need not each open theirs. */
#ifndef CORE_FILES_RULE_CACHE_H
#define CORE_FILES_RULE_CACHE_H

#include "pattern/rule.h"

enum { RULE_CACHE_SIZE = 8 };

typedef struct CachedRule {
    char *text;
    Rule *rule;
} CachedRule;

/* All zero is an empty one. It serves one host, and does not notice a rule file that changes. */
typedef struct RuleCache {
    CachedRule rules[RULE_CACHE_SIZE];
    size_t next; /* to be replaced */
} RuleCache;

/* As rule_open. The cache may be NULL. */
XgStatus rule_cache_open(RuleCache *cache, Host *host, const char *text, const char *folder,
                         Task *task, Rule **opened);
void rule_cache_free(RuleCache *cache);

#endif
