/* The functions through which engines ask a rule for next states. They stand between engines and
 * the plugin, and keep the promises of XgRule whatever the plugin answers. */
#ifndef CORE_PATTERN_NEXT_STATE_H
#define CORE_PATTERN_NEXT_STATE_H

#include "pattern/rule.h"

/* The plugin's own answer, from next or next_at. The site's phase is below the plugin's period. */
uint8_t rule_ask_plugin(const Rule *rule, const XgSite *site);
/* The plugin's own kernel, or NULL if it has none that fits this rule. */
XgKernel rule_kernel(const Rule *rule);
/* The site of a patch's cell, counted from its top-left corner. */
XgSite rule_site_in_patch(const Rule *rule, const XgPatch *patch, unsigned x, unsigned y);

/* Sets the XgRule's functions, scratch and diagram, once the rest of it is known. */
void rule_set_functions(Rule *rule);

#endif
