/* A user's rule file wins over a name that a shipped plugin knows. */
#ifndef PLUGINS_RULES_OWNFILE_H
#define PLUGINS_RULES_OWNFILE_H

#include <xglider/rule.h>

/* Looks for NAME.rule, NAME.table and NAME.tree. XG_DECLINED if there is none. */
XgStatus read_own_file(XgHost *host, const char *name, XgText *text);
/* True for a file that cannot be read too: the plugin for rule files then says why. */
bool has_own_file(XgHost *host, const char *name);

#endif
