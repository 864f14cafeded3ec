/* Rule plugins. A rule is a pure function from a 3x3 neighbourhood to the centre's next state.
 * The host turns a two-state function into a table, so it runs as fast as a built-in rule. Grid
 * suffixes such as ":T64,64", and rules that give birth in empty space, are the host's work. */
#ifndef XGLIDER_RULE_H
#define XGLIDER_RULE_H

#include <xglider/host.h>

#define XG_MAX_STATES 256
#define XG_RULE_NAME_SIZE 256

/* Positions in a neighbourhood, which lists three rows from the top. */
enum {
    XG_CELL_NW,
    XG_CELL_N,
    XG_CELL_NE,
    XG_CELL_W,
    XG_CELL_CENTRE,
    XG_CELL_E,
    XG_CELL_SW,
    XG_CELL_S,
    XG_CELL_SE
};

/* In XgRuleInfo.colors: leave this state's colour to the theme. */
#define XG_THEME_COLOR UINT32_C(0xFFFFFFFF)

/* What open says about the rule it recognised. It arrives filled with the descriptor's name and
 * states, no decay and the theme's colours. */
typedef struct XgRuleInfo {
    void *self;                   /* passed to next and close */
    char name[XG_RULE_NAME_SIZE]; /* the canonical spelling, without blanks or colons */
    unsigned states;              /* 2..XG_MAX_STATES */
    /* As in Generations: next sees and returns only 0 and 1. A cell that does not survive ages
     * through the higher states back to 0, and meanwhile counts as dead but cannot be born. */
    bool decays;
    XgColor colors[XG_MAX_STATES]; /* state 0 always takes the theme's background */
} XgRuleInfo;

/* An entry of the window's rule menu. An array of these ends with a NULL title. */
typedef struct XgKnownRule {
    const char *title;
    const char *text;
} XgKnownRule;

typedef struct XgRulePlugin {
    const char *name; /* required: letters, digits, - and _ */
    const char *description;
    const XgSetting *settings;

    unsigned states; /* 0 means 2 */
    /* Required. Called from any thread, and must depend on nothing but its arguments. */
    uint8_t (*next)(const void *self, const uint8_t cells[9]);
    /* Returns XG_DECLINED for another plugin's rule, and fails for a faulty one of its own.
     * Without open, the plugin answers to its name in any letter case. */
    XgStatus (*open)(XgHost *host, const char *text, XgRuleInfo *rule);
    void (*close)(void *self);
    const XgKnownRule *known; /* without it or open, the menu shows the name */
} XgRulePlugin;

#define XG_REGISTER_RULE(descriptor) XG_REGISTER(XG_KIND_RULE, descriptor)

#endif
