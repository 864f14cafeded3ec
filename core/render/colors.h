/* The colours that a rule's states have in a theme. */
#ifndef CORE_RENDER_COLORS_H
#define CORE_RENDER_COLORS_H

#include "pattern/rule.h"

/* Fills in a colour for every state. One that the rule lacks gets that of state 1. */
void state_colors(const Theme *theme, const Rule *rule, XgColor colors[XG_MAX_STATES]);
/* The same for one state. */
XgColor state_color(const Theme *theme, const Rule *rule, uint8_t state);

/* `from`, moved towards `to` by `part` of `whole`. */
XgColor color_between(XgColor from, XgColor to, unsigned part, unsigned whole);
/* The greatest difference in red, green or blue. */
int channel_distance(XgColor a, XgColor b);

#endif
