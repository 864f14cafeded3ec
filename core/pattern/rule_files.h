/* Finding and reading the files that a rule plugin asks for. */
#ifndef CORE_PATTERN_RULE_FILES_H
#define CORE_PATTERN_RULE_FILES_H

#include "pattern/services.h"

/* The files that one plugin has read while opening a rule. Start with only `folder` set. */
typedef struct RuleFiles {
    const char *folder; /* searched first, if not NULL */
    Strings paths, texts;
} RuleFiles;

/* As XgHost.read_rule_file. */
XgStatus rule_files_read(RuleFiles *files, Call *call, const char *name, XgText *text);
void rule_files_free(RuleFiles *files);

#endif
