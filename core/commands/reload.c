#include "commands/reload.h"

#include "commands/tools.h"
#include "run/universe.h"
#include "session/first_pattern.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A host with all that depends on it, opened but not yet in force. */
typedef struct Candidate {
    Host *host;
    Registry *commands;
    Keymap *keymap;
    Rule *rule;                 /* the present pattern's */
    unsigned mistakes;          /* in the config */
    char warning[MESSAGE_SIZE]; /* the first */
    const Task *terminal;       /* is given every warning, if not NULL */
} Candidate;

static void note_warning(void *user, const char *message)
{
    Candidate *candidate = user;
    keep_first_message(candidate->warning, message);
    if (candidate->terminal)
        task_warn(candidate->terminal, "%s", message);
}

static void candidate_free(Candidate *candidate)
{
    keymap_free(candidate->keymap);
    registry_free(candidate->commands);
    rule_release(candidate->rule);
    host_release(candidate->host);
}

static XgStatus candidate_open(Session *session, const char *theme, Task *task,
                               Candidate *candidate)
{
    HostOptions options = session->options->host;
    options.private_copies = true;
    options.theme = theme;
    task->warn = note_warning;
    task->warn_user = candidate;
    XgStatus status = host_open(&options, task, &candidate->host);
    if (status != XG_OK)
        return status;
    const Config *config = &candidate->host->config;
    watch_files(&session->settings, candidate->host);
    candidate->commands = registry_new(session->settings.commands);
    if (!candidate->commands)
        return task_out_of_memory(task);
    unsigned faults = 0; /* a warning is enough for these, as for a plugin that does not load */
    status = tool_commands_add(candidate->commands, candidate->host, task, &faults);
    if (status != XG_OK)
        return status;
    char plugin_warning[MESSAGE_SIZE] = "";
    if (candidate->host->config_mistakes == 0) {
        memcpy(plugin_warning, candidate->warning, MESSAGE_SIZE);
        candidate->warning[0] = '\0'; /* a mistake in the keys matters more */
    }
    candidate->mistakes =
        candidate->host->config_mistakes + keymap_check(candidate->commands, config, task);
    keep_first_message(candidate->warning, plugin_warning);
    candidate->keymap = keymap_new(candidate->commands, config);
    return candidate->keymap ? XG_OK : task_out_of_memory(task);
}

/* Exchanges the session's host, commands and keymap for the candidate's. */
static void install(Session *session, Candidate *candidate)
{
    SessionState *state = &session->state;
    Host *host = state->host;
    Registry *commands = session->settings.commands;
    Keymap *keymap = session->settings.keymap;
    state->host = candidate->host;
    state->keymap = session->settings.keymap = candidate->keymap;
    state->commands = session->settings.commands = candidate->commands;
    state->host_serial++;
    candidate->host = host;
    candidate->commands = commands;
    candidate->keymap = keymap;
    session->viewport.stale = true;
}

static XgStatus fail_at_origin(Task *task, Origin origin, XgStatus status)
{
    return task_fail_at(task, origin.file, origin.line, "%s", task_message(task, status));
}

/* ---- At the start: a mistake in the config is shown, and gives way to the default ---- */

static XgStatus open_first_rule(Session *session, Task *task, Rule **rule)
{
    XgStatus status = first_rule(session->options, session->state.host, task, rule);
    if (status == XG_OK || first_rule_is_given(session->options))
        return status;
    keep_first_message(session->settings.error, task->message);
    return rule_open(session->state.host, RULE_OF_LIFE, NULL, task, rule);
}

static XgStatus first_engine(Session *session, const Rule *rule, Task *task)
{
    const Host *host = session->state.host;
    const char *engine = session->options->engine ? session->options->engine : host->config.engine;
    bool judged_by_file = session->options->pattern && host_find(host, XG_KIND_ENGINE, engine);
    XgStatus status = judged_by_file ? XG_OK : universe_check(host, engine, rule, task);
    if (status != XG_OK && !session->options->engine) {
        fail_at_origin(task, host->config.engine_origin, status);
        keep_first_message(session->settings.error, task->message);
        engine = ENGINE_AUTO;
        status = universe_check(host, engine, rule, task);
    }
    snprintf(session->motion.engine, sizeof session->motion.engine, "%s", engine);
    return status;
}

static void take_first_settings(SessionState *state, const SessionOptions *options,
                                const Rule *rule)
{
    const Config *config = &state->host->config;
    state->speed = speed_of_rate(config->speed);
    const Soup soup = first_soup(options, config, options->pattern ? NULL : rule);
    state->field_width = soup.width;
    state->field_height = soup.height;
    state->density = soup.density;
    state->seed = soup.seed;
    state->symmetry = soup.symmetry;
    memcpy(state->soup_states, soup.states, STATE_LIST_SIZE);
    state->grid_lines = config->grid_lines && !options->no_grid;
}

XgStatus settings_open(Session *session, Task *task, Rule **rule)
{
    Settings *settings = &session->settings;
    Task own = {.parent = task};
    Candidate candidate = {.terminal = task};
    if (watcher_open(&own, &settings->watcher) != XG_OK)
        note_warning(&candidate, own.message);
    XgStatus status = candidate_open(session, session->options->host.theme, &own, &candidate);
    if (status == XG_OK) {
        install(session, &candidate);
        settings->file_colors = session->state.host->config.colors;
        if (candidate.mistakes > 0)
            keep_first_message(settings->error, candidate.warning);
        status = open_first_rule(session, &own, rule);
        take_first_settings(&session->state, session->options, *rule);
        if (candidate.mistakes == 0 && candidate.warning[0])
            advise(session, "%s", candidate.warning);
    }
    if (status == XG_OK)
        status = first_engine(session, *rule, &own);
    candidate_free(&candidate);
    return status == XG_OK ? XG_OK : task_fail(task, "%s", task_message(&own, status));
}

void settings_close(Session *session)
{
    watcher_close(session->settings.watcher);
    keymap_free(session->settings.keymap);
    registry_free(session->settings.commands);
    strings_free(&session->settings.rule_files);
    free(session->settings.theme);
    host_release(session->state.host);
}

XgStatus session_add_command(Session *session, const Command *command, Host *host, Task *task)
{
    Settings *settings = &session->settings;
    XgStatus status = registry_add(settings->commands, command, host, task);
    if (status != XG_OK)
        return status;
    Keymap *keymap = keymap_new(settings->commands, &session->state.host->config);
    if (!keymap) {
        registry_remove(settings->commands, command);
        return task_out_of_memory(task);
    }
    keymap_free(settings->keymap);
    session->state.keymap = settings->keymap = keymap;
    refresh(session, true);
    return XG_OK;
}

/* ---- Later: a mistake changes nothing ---- */

static XgStatus check_candidate(const Session *session, Candidate *candidate, Task *task)
{
    const Config *old = &session->state.host->config;
    const Config *config = &candidate->host->config;
    const Rule *present = session->state.pattern->rule;
    if (candidate->mistakes > 0)
        return task_fail(task, "%s", candidate->warning);
    XgStatus status = rule_reopen(candidate->host, present, task, &candidate->rule);
    if (status != XG_OK) /* most likely its plugin no longer loads, and the warning says why */
        return candidate->warning[0] ? task_fail(task, "%s", candidate->warning) : status;
    if (strcmp(config->rule, old->rule) != 0) {
        Rule *rule = NULL;
        status = rule_open(candidate->host, config->rule, NULL, task, &rule);
        if (status != XG_OK)
            return fail_at_origin(task, config->rule_origin, status);
        rule_release(rule);
    }
    if (strcmp(config->engine, old->engine) == 0)
        return universe_check(candidate->host, session->motion.engine, candidate->rule, task);
    status = universe_check(candidate->host, config->engine, candidate->rule, task);
    return status == XG_OK ? XG_OK : fail_at_origin(task, config->engine_origin, status);
}

/* Only what changed in the file overrides what the user has chosen in the window since. */
static void take_changes(Session *session, const Config *old)
{
    SessionState *state = &session->state;
    const Config *config = &state->host->config;
    if (strcmp(config->engine, old->engine) != 0)
        session_set_engine(session, config->engine);
    if (config->speed != old->speed)
        session_set_speed(session, speed_of_rate(config->speed));
    if (config->grid_lines != old->grid_lines)
        state->grid_lines = config->grid_lines;
    char text[64];
    if (config->density != old->density) {
        snprintf(text, sizeof text, "%.15g", config->density * 100);
        session_run(session, "density", text);
    }
    /* A file's rule and grid are its own. */
    if (state->path)
        return;
    if (config->field_width != old->field_width || config->field_height != old->field_height) {
        snprintf(text, sizeof text, "%lldx%lld", (long long)config->field_width,
                 (long long)config->field_height);
        session_run(session, "field", text);
    }
    if (strcmp(config->rule, old->rule) != 0)
        session_run(session, "rule", config->rule);
}

static XgStatus reload(Session *session, const char *theme, bool same_code, Task *task)
{
    Candidate candidate = {0};
    XgStatus status = candidate_open(session, theme, task, &candidate);
    if (status == XG_OK)
        status = check_candidate(session, &candidate, task);
    if (status == XG_OK) {
        session_collect(session, 0);
        install(session, &candidate);
        session->settings.error[0] = '\0';
        if (!theme)
            session->settings.file_colors = session->state.host->config.colors;
        session_rebind(session, candidate.rule, same_code);
        if (candidate.warning[0])
            refuse(session, "%s", candidate.warning);
        take_changes(session, &candidate.host->config);
    }
    candidate_free(&candidate);
    task->warn = NULL;
    return status;
}

static bool do_theme(Session *session, const char *name)
{
    Strings themes = {0};
    bool missing = config_list_themes(&themes) && !strings_contain(&themes, name);
    strings_free(&themes);
    if (missing)
        return refuse(session, "There is no theme called \"%s\"", name);
    Task task = {0};
    char *theme = strdup(name);
    XgStatus status = theme ? reload(session, theme, true, &task) : task_out_of_memory(&task);
    if (status != XG_OK) {
        free(theme);
        return refuse_for(session, &task, status);
    }
    free(session->settings.theme);
    session->settings.theme = theme;
    return true;
}

/* The theme chosen in the window stands until the file's own colours change. */
static const char *theme_to_keep(const Session *session)
{
    const Settings *settings = &session->settings;
    if (!settings->theme)
        return session->options->host.theme;
    Task quiet = {0};
    Config config;
    unsigned mistakes = 0;
    if (config_load(session->options->host.config_path, NULL, &quiet, &config, &mistakes) != XG_OK)
        return settings->theme;
    bool changed = memcmp(&config.colors, &settings->file_colors, sizeof(Theme)) != 0;
    config_free(&config);
    return changed ? NULL : settings->theme;
}

bool settings_update(Session *session)
{
    Settings *settings = &session->settings;
    settings->outdated |= settings->watcher && watcher_changed(settings->watcher);
    /* Work that will change the pattern uses the old plugins, so the reload waits for it. */
    if (!settings->outdated || work_find(&session->work, WORK_CHANGES, 0))
        return false;
    settings->outdated = false;
    /* The watch is renewed before the files are read, in case a folder has just been made. */
    watch_files(settings, session->state.host);
    say(session, "Reloaded the config and plugins");
    Task task = {0};
    const char *theme = theme_to_keep(session);
    XgStatus status = reload(session, theme, false, &task);
    if (status != XG_OK) {
        say(session, "%s", "");
        snprintf(settings->error, sizeof settings->error, "%s", task_message(&task, status));
    } else if (theme != settings->theme) {
        free(settings->theme);
        settings->theme = NULL;
    }
    return true;
}

static void theme_value(const Session *session, char *text, size_t size)
{
    snprintf(text, size, "%s", session->state.host->config.theme);
}

static void theme_choices(const Session *session, Choices *choices)
{
    (void)session;
    Strings names = {0};
    config_list_themes(&names);
    for (size_t i = 0; i < names.count; i++)
        choices_add(choices, names.items[i], NULL);
    strings_free(&names);
}

// clang-format off
const Command SETTINGS_COMMANDS[] = {
    {"theme", "Theme", "Choose the colours",
     "", MENU_VIEW, 400, .waits = WAITS_FOR_NOTHING, .argument = "NAME", .request = REQUEST_CHOICE,
     .with_text = do_theme, .value = theme_value, .choices = theme_choices},
    {0},
};
// clang-format on
