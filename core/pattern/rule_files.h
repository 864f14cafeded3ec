/* Finding and reading the files that a rule plugin asks for. */
#ifndef CORE_PATTERN_RULE_FILES_H
#define CORE_PATTERN_RULE_FILES_H

#include "pattern/carried_rule.h"
#include "pattern/services.h"

/* The files that one plugin has read while opening a rule. Start with only the first two set. */
typedef struct RuleFiles {
    const char *folder;         /* searched first, if not NULL */
    const CarriedRule *carried; /* if not NULL, the only file that can be found */
    bool found_carried;
    Strings paths, texts;
} RuleFiles;

/* As XgHost.read_later_rule_file. */
XgStatus rule_files_read(RuleFiles *files, Call *call, const char *name, unsigned skip,
                         XgText *text);
void rule_files_free(RuleFiles *files);

#endif
