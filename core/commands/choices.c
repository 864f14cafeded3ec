/* Commands' arguments: the present ones, and those on offer. */
#include "commands/handlers.h"

#include "base/array.h"
#include "run/engine.h"
#include "run/universe.h"
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct Fixed {
    const char *argument, *label;
} Fixed;

/* The first two are in the order of their enums. */
static const Fixed PASTE_MODES[] = {{"or", "Or: add live cells"},
                                    {"copy", "Copy: replace the box"},
                                    {"xor", "Xor: toggle cells"},
                                    {NULL, NULL}};
static const Fixed EDGES[] = {
    {"infinite", "Infinite"}, {"wrap", "Wrap"}, {"walls", "Walls"}, {NULL, NULL}};
static const Fixed FIELDS[] = {{"20x20", NULL},     {"50x50", NULL},   {"100x100", NULL},
                               {"200x200", NULL},   {"500x500", NULL}, {"1000x1000", NULL},
                               {"4096x4096", NULL}, {NULL, NULL}};

static const Fixed *fixed_choices(CommandId id)
{
    if (id == COMMAND_PASTE_MODE)
        return PASTE_MODES;
    return id == COMMAND_EDGES ? EDGES : FIELDS;
}

int choice_index(Session *session, CommandId id, const char *argument)
{
    const Fixed *fixed = fixed_choices(id);
    for (int i = 0; fixed[i].argument; i++)
        if (strcasecmp(fixed[i].argument, argument) == 0)
            return i;
    refuse(session, "\"%s\" is none of %s, %s and %s", argument, fixed[0].argument,
           fixed[1].argument, fixed[2].argument);
    return -1;
}

bool parse_whole(const char *text, uint64_t *number)
{
    text += strspn(text, " ");
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && errno == 0 && !end[strspn(end, " ")];
}

/* ---- Present values ---- */

static const Plugin *writer_for(const Host *host, CommandId id)
{
    RequestKind request = command_get(id)->request;
    if (request == REQUEST_SAVE)
        return host_find(host, XG_KIND_FORMAT, host->config.text_format);
    /* A picture that carries its pattern is the best still one. */
    const Plugin *best = NULL;
    for (size_t i = 0; i < host->plugin_count; i++) {
        const Plugin *plugin = &host->plugins[i];
        if (plugin->kind != XG_KIND_EXPORTER)
            continue;
        if (request == REQUEST_GIF ? (plugin->exporter.flags & XG_EXPORTER_ANIMATED) != 0
                                   : plugin->exporter.extract != NULL)
            return plugin;
        best = best ? best : plugin;
    }
    return best;
}

/* The file saved to before, or else a name in the working folder: never the file that was opened,
 * which may be the library's. */
static void suggest_path(const Session *session, CommandId id, char *text, size_t size)
{
    const SessionState *state = &session->state;
    if ((id == COMMAND_SAVE || id == COMMAND_SAVE_AS) && state->path && session->document.format) {
        snprintf(text, size, "%s", state->path);
        return;
    }
    const char *stem = state->path ? basename(state->path) : "pattern";
    if (entry_get(id)->need == NEED_SELECTION)
        stem = "selection";
    const Plugin *writer = writer_for(state->host, id);
    const char *extension = writer ? plugin_extensions(writer) : "";
    snprintf(text, size, "%.*s.%.*s", (int)strcspn(stem, "."), stem, (int)strcspn(extension, " "),
             extension);
}

static const char *text_value(const SessionState *state, CommandId id)
{
    const Rule *rule = state->pattern->rule;
    switch (id) {
    case COMMAND_PASTE_MODE:
        return PASTE_MODES[state->paste_mode].argument;
    case COMMAND_EDGES:
        return state->edges == EDGES_OTHER ? "other" : EDGES[state->edges].argument;
    case COMMAND_RULE:
        return state->edges == EDGES_OTHER ? rule->name : rule->info.name;
    case COMMAND_ENGINE:
        return state->engine;
    case COMMAND_THEME:
        return state->host->config.theme;
    default:
        return "";
    }
}

void session_value(const Session *session, CommandId id, char *text, size_t size)
{
    const SessionState *state = &session->state;
    RequestKind request = command_get(id)->request;
    char speed[SPEED_TEXT_SIZE];
    speed_format(state->speed, speed);
    if (request == REQUEST_SAVE || request == REQUEST_IMAGE || request == REQUEST_GIF)
        suggest_path(session, id, text, size);
    else if (id == COMMAND_DRAW_STATE)
        snprintf(text, size, "%u", state->draw_state);
    else if (id == COMMAND_SEED)
        snprintf(text, size, "%" PRIu64, state->seed);
    else if (id == COMMAND_DENSITY)
        snprintf(text, size, "%g", state->density * 100);
    else if (id == COMMAND_FIELD)
        snprintf(text, size, "%" PRId64 "x%" PRId64, state->field_width, state->field_height);
    else
        snprintf(text, size, "%s", id == COMMAND_SPEED ? speed : text_value(state, id));
}

/* ---- Choices ---- */

typedef struct Choices {
    Choice *items;
    size_t count;
    char current[XG_RULE_NAME_SIZE + GRID_SUFFIX_SIZE];
} Choices;

/* NULL if memory ran out. */
static Choice *offer(Choices *choices, const char *argument, const char *label)
{
    Choice *items = array_grow(choices->items, choices->count, sizeof *items);
    if (!items)
        return NULL;
    choices->items = items;
    Choice *choice = &items[choices->count++];
    *choice = (Choice){.current = strcasecmp(argument, choices->current) == 0};
    snprintf(choice->argument, sizeof choice->argument, "%s", argument);
    snprintf(choice->label, sizeof choice->label, "%s", label ? label : argument);
    make_printable(choice->label);
    return choice;
}

static void offer_engines(Choices *choices, const Host *host, const Rule *rule)
{
    offer(choices, ENGINE_AUTO, NULL);
    for (size_t i = 0; i < host->plugin_count; i++) {
        const Plugin *plugin = &host->plugins[i];
        Choice *choice = plugin->kind == XG_KIND_ENGINE ? offer(choices, plugin->name, NULL) : NULL;
        if (choice)
            choice->unfit = !engine_supports(plugin, rule);
    }
}

static void offer_rules_of(Choices *choices, const Plugin *plugin)
{
    if (!plugin->rule.known && !plugin->rule.open)
        offer(choices, plugin->name, NULL);
    for (const XgKnownRule *known = plugin->rule.known; known && known->title; known++)
        offer(choices, known->text, known->title);
}

static bool knows_life(const Plugin *plugin)
{
    for (const XgKnownRule *known = plugin->rule.known; known && known->title; known++)
        if (strcmp(known->text, RULE_OF_LIFE) == 0)
            return true;
    return false;
}

/* Life's own family comes first. */
static void offer_rules(Choices *choices, const Host *host)
{
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < host->plugin_count; i++)
            if (host->plugins[i].kind == XG_KIND_RULE &&
                knows_life(&host->plugins[i]) == (pass == 0))
                offer_rules_of(choices, &host->plugins[i]);
}

static void offer_themes(Choices *choices)
{
    Strings names = {0};
    config_list_themes(&names);
    for (size_t i = 0; i < names.count; i++)
        offer(choices, names.items[i], NULL);
    strings_free(&names);
}

static void offer_states(Choices *choices, unsigned states)
{
    for (unsigned state = 1; state < states; state++) {
        char label[24];
        snprintf(label, sizeof label, "State %u", state);
        offer(choices, strchr(label, ' ') + 1, label);
    }
}

size_t session_choices(const Session *session, CommandId id, Choice **choices)
{
    const SessionState *state = &session->state;
    Choices list = {0};
    session_value(session, id, list.current, sizeof list.current);
    if (id == COMMAND_ENGINE) {
        offer_engines(&list, state->host, state->pattern->rule);
    } else if (id == COMMAND_RULE) {
        offer_rules(&list, state->host);
    } else if (id == COMMAND_THEME) {
        offer_themes(&list);
    } else if (id == COMMAND_DRAW_STATE) {
        offer_states(&list, state->pattern->rule->run.states);
    } else if (command_get(id)->flags & COMMAND_HAS_CHOICES) {
        for (const Fixed *fixed = fixed_choices(id); fixed->argument; fixed++)
            offer(&list, fixed->argument, fixed->label);
    }
    *choices = list.items;
    return list.count;
}
