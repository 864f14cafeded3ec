/* Finding rule files. A user's file wins over a name that a shipped plugin knows. */
#ifndef PLUGINS_RULES_OWNFILE_H
#define PLUGINS_RULES_OWNFILE_H

#include <xglider/rule.h>

/* Looks for NAME.rule, NAME.table and NAME.tree. XG_DECLINED if none defines a rule. `looks` is the
 * first file passed over for holding only colours or icons; its data may be NULL. */
XgStatus read_own_file(XgHost *host, const char *name, XgText *text, XgText *looks);

typedef enum RuleFileKind { RULE_FILE, OLD_TABLE_FILE, OLD_TREE_FILE } RuleFileKind;
RuleFileKind rule_file_kind(const XgText *text);
/* Golly's users also keep files that only give a rule colours or icons. */
bool defines_a_rule(const XgText *text);

/* Whether a file defines this name. True for a file that cannot be read too: the plugin for rule
 * files then says why. */
bool has_own_file(XgHost *host, const char *name);

#endif
