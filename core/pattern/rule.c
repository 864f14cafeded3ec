#include "pattern/rule.h"

#include "base/text.h"
#include "pattern/probe.h"
#include "pattern/services.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_RULE_TEXT = 1024, MAX_RULE_FILE = 16 << 20, MAX_FILES_PER_RULE = 16 };

/* The files that a plugin has read while opening a rule. */
typedef struct RuleFiles {
    const char *folder;
    Strings paths, texts;
} RuleFiles;

static bool is_regular_file(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

/* Sets `*path` if it is still NULL and the folder has the file. */
static void look_in(const char *folder, const char *name, char **path)
{
    if (*path || !folder)
        return;
    char *candidate = path_join(folder, name);
    if (candidate && is_regular_file(candidate))
        *path = candidate;
    else
        free(candidate);
}

static void look_in_place(Place place, const char *name, char **path)
{
    char *folder = path_in(place, "rules");
    look_in(folder, name, path);
    free(folder);
}

static char *find_rule_file(const Host *host, const char *folder, const char *name)
{
    /* The name may come from a downloaded pattern, so it must stay inside the folders. */
    if (strchr(name, '/') || name[0] == '.')
        return NULL;
    char *path = NULL;
    look_in(folder, name, &path);
    look_in_place(PLACE_USER_DATA, name, &path);
    for (size_t i = 0; i < host->config.rule_dirs.count; i++)
        look_in(host->config.rule_dirs.items[i], name, &path);
    look_in_place(PLACE_DATA, name, &path);
    return path;
}

static XgStatus read_rule_file(XgHost *api, const char *name, XgText *text)
{
    Call *call = call_of(api);
    RuleFiles *files = call->user;
    if (files->paths.count == MAX_FILES_PER_RULE)
        return task_fail(call->task, "a rule may read at most %d files", MAX_FILES_PER_RULE);
    char *path = find_rule_file(call->host, files->folder, name);
    if (!path)
        return XG_DECLINED;
    if (!strings_take(&files->paths, path))
        return task_out_of_memory(call->task);
    Bytes bytes = {0};
    XgStatus status = input_read(path, MAX_RULE_FILE, call->task, &bytes);
    if (status == XG_OK)
        status = text_normalize(path, &bytes, call->task);
    if (status != XG_OK) {
        bytes_free(&bytes);
        return status;
    }
    if (!strings_take(&files->texts, bytes.data))
        return task_out_of_memory(call->task);
    call->file = path;
    *text = (XgText){path, bytes.data, bytes.size};
    return XG_OK;
}

/* Offers the text to one plugin. `*read_file` tells whether it found a rule file for it. */
static XgStatus offer(Rule *rule, const Plugin *plugin, const char *text, Task *task,
                      bool *read_file)
{
    XgRuleInfo *info = &rule->info;
    *info = (XgRuleInfo){.states = plugin->rule.states != 0 ? plugin->rule.states : 2};
    snprintf(info->name, sizeof info->name, "%s", plugin->name);
    for (unsigned state = 0; state < XG_MAX_STATES; state++)
        info->colors[state] = XG_THEME_COLOR;
    if (!plugin->rule.open)
        return strcasecmp(text, plugin->name) == 0 ? XG_OK : XG_DECLINED;

    RuleFiles files = {.folder = rule->folder};
    Call call;
    call_begin(&call, rule->host, plugin, task);
    call.user = &files;
    call.api.read_rule_file = read_rule_file;
    XgStatus status = plugin->rule.open(&call.api, text, info);
    if (status != XG_DECLINED)
        status = call_end(&call, status);
    *read_file = files.paths.count != 0;
    strings_free(&files.paths);
    strings_free(&files.texts);
    return status;
}

/* The name of a family that Golly has and no shipped plugin does, or NULL. */
static const char *unsupported_family(const char *text)
{
    size_t start = toupper((unsigned char)text[0]) == 'R';
    size_t digits = strspn(text + start, "0123456789");
    if (digits != 0 && text[start + digits] == ',')
        return "Larger than Life";
    if (!strcasecmp(text, "JvN29") || !strcasecmp(text, "Nobili32") ||
        !strcasecmp(text, "Hutton32"))
        return "von Neumann (JvN)";
    return NULL;
}

/* Sets rule->plugin to the first that accepts. Of several failures the first is reported, unless
 * a later plugin found a file of that very name. */
static XgStatus find_plugin(Rule *rule, const Plugin *only, const char *text, Task *task)
{
    XgStatus failure = XG_DECLINED;
    char message[MESSAGE_SIZE] = "";
    bool in_file = false;
    for (size_t i = 0; i < (only ? 1 : rule->host->plugin_count); i++) {
        const Plugin *plugin = only ? only : &rule->host->plugins[i];
        if (plugin->kind != XG_KIND_RULE)
            continue;
        bool read_file = false;
        XgStatus status = offer(rule, plugin, text, task, &read_file);
        if (status == XG_OK)
            rule->plugin = plugin;
        if (status == XG_OK || status == XG_CANCELLED)
            return status;
        if (status != XG_DECLINED && (failure == XG_DECLINED || (read_file && !in_file))) {
            failure = status;
            in_file = read_file;
            snprintf(message, sizeof message, "%s", task_message(task, status));
        }
    }
    const char *family = unsupported_family(text);
    if (family && !in_file)
        return task_fail(task, "%s rules are not supported", family);
    if (failure != XG_DECLINED)
        task_fail(task, "%s", message);
    return failure;
}

/* The name is written into files, where a blank would end it and a colon begin a grid. */
static XgStatus set_name(Rule *rule, const char *grid_text, Task *task)
{
    char *name = rule->info.name;
    name[XG_RULE_NAME_SIZE - 1] = '\0';
    make_printable(name);
    if (name[0] == '\0' || strpbrk(name, " \t\n:"))
        return task_fail(task, "its canonical name \"%s\" is empty, or has a blank or a colon",
                         name);
    char suffix[GRID_SUFFIX_SIZE];
    grid_spell(&rule->grid, strchr(grid_text, '-') != NULL, suffix);
    snprintf(rule->name, sizeof rule->name, "%s%s", name, suffix);
    return XG_OK;
}

static char *trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

static XgStatus prepare(Rule *rule, const Plugin *only, const char *text, Task *task)
{
    char copy[MAX_RULE_TEXT + 1];
    if (strlen(text) > MAX_RULE_TEXT)
        return task_fail(task, "it is longer than %d characters", MAX_RULE_TEXT);
    snprintf(copy, sizeof copy, "%s", text);
    char *colon = strchr(copy, ':');
    if (colon)
        *colon = '\0';
    const char *body = trim(copy);
    const char *grid_text = colon ? trim(colon + 1) : "";
    if (*body == '\0' && !colon)
        return task_fail(task, "it is empty; Life is " RULE_OF_LIFE);

    XgStatus status = find_plugin(rule, only, *body != '\0' ? body : RULE_OF_LIFE, task);
    if (status == XG_OK)
        status = grid_parse(grid_text, task, &rule->grid);
    if (status == XG_OK)
        status = set_name(rule, grid_text, task);
    if (status == XG_OK)
        status = probe_rule(rule, task);
    return status;
}

XgStatus rule_open_with(Host *host, const Plugin *only, const char *text, const char *folder,
                        Task *task, Rule **opened)
{
    *opened = NULL;
    Rule *rule = calloc(1, sizeof *rule);
    if (!rule)
        return task_out_of_memory(task);
    atomic_init(&rule->references, 1);
    rule->host = host_retain(host);
    rule->run.name = rule->name;
    rule->run.grid = &rule->grid;
    rule->folder = folder ? strdup(folder) : NULL;
    XgStatus status =
        folder && !rule->folder ? task_out_of_memory(task) : prepare(rule, only, text, task);
    if (status == XG_OK) {
        task->message[0] = '\0';
        *opened = rule;
        return XG_OK;
    }
    rule_release(rule);
    if (status != XG_CANCELLED && status != XG_DECLINED)
        task_fail(task, "rule \"%.120s\": %s", text, task_message(task, status));
    return status;
}

XgStatus rule_open(Host *host, const char *text, const char *folder, Task *task, Rule **opened)
{
    XgStatus status = rule_open_with(host, NULL, text, folder, task, opened);
    if (status != XG_DECLINED)
        return status;
    return task_fail(task,
                     "unknown rule \"%.120s\": no plugin knows it, and no rule folder has a file "
                     "for it",
                     text);
}

Rule *rule_retain(Rule *rule)
{
    if (rule)
        atomic_fetch_add(&rule->references, 1);
    return rule;
}

void rule_release(Rule *rule)
{
    if (!rule || atomic_fetch_sub(&rule->references, 1) != 1)
        return;
    if (rule->plugin && rule->plugin->rule.open && rule->plugin->rule.close)
        rule->plugin->rule.close(rule->info.self);
    host_release(rule->host);
    free(rule->folder);
    free(rule);
}
