#include "ownfile.h"

#include <stdio.h>
#include <string.h>

XgStatus read_own_file(XgHost *host, const char *name, XgText *text)
{
    static const char *const extensions[] = {"rule", "table", "tree"};
    XgStatus status = XG_DECLINED;
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions && status == XG_DECLINED; i++) {
        char file[XG_RULE_NAME_SIZE];
        if (snprintf(file, sizeof file, "%s.%s", name, extensions[i]) < (int)sizeof file)
            status = host->read_rule_file(host, file, text);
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
    XgText text;
    XgStatus status = read_own_file(host, name, &text);
    return status == XG_OK ? defines_a_rule(&text) : status != XG_DECLINED;
}
