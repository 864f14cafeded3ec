#include "ownfile.h"

#include <stdio.h>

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

bool has_own_file(XgHost *host, const char *name)
{
    XgText text;
    return read_own_file(host, name, &text) != XG_DECLINED;
}
