#include "ownfile.h"

#include <stdio.h>
#include <string.h>

/* Passes over files that define no rule, and keeps the first of them in `looks`. */
static XgStatus read_definition(XgHost *host, const char *file, XgText *text, XgText *looks)
{
    for (unsigned skip = 0;; skip++) {
        const XgStatus status = host->read_later_rule_file(host, file, skip, text);
        if (status != XG_OK || defines_a_rule(text))
            return status;
        if (!looks->data)
            *looks = *text;
    }
}

XgStatus read_own_file(XgHost *host, const char *name, XgText *text, XgText *looks)
{
    static const char *const extensions[] = {"rule", "table", "tree"};
    XgStatus status = XG_DECLINED;
    *looks = (XgText){0};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions && status == XG_DECLINED; i++) {
        char file[XG_RULE_NAME_SIZE];
        if (snprintf(file, sizeof file, "%s.%s", name, extensions[i]) < (int)sizeof file)
            status = read_definition(host, file, text, looks);
    }
    return status;
}

static bool has_extension(const XgText *text, const char *extension)
{
    const char *dot = strrchr(text->name, '.');
    return dot && strcmp(dot + 1, extension) == 0;
}

RuleFileKind rule_file_kind(const XgText *text)
{
    return has_extension(text, "table")  ? OLD_TABLE_FILE
           : has_extension(text, "tree") ? OLD_TREE_FILE
                                         : RULE_FILE;
}

bool defines_a_rule(const XgText *text)
{
    return rule_file_kind(text) != RULE_FILE || strcasestr(text->data, "@TABLE") ||
           strcasestr(text->data, "@TREE");
}

bool has_own_file(XgHost *host, const char *name)
{
    XgText text, looks;
    return read_own_file(host, name, &text, &looks) != XG_DECLINED;
}
