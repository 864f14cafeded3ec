#include "host/plugin.h"

#include "base/crash.h"
#include "base/guard.h"
#include "base/paths.h"
#include "base/words.h"
#include <ctype.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_MAX_LENGTH = 64 };

/* Every descriptor opens with the same three members. */
#define OPENS_LIKE_AN_ENGINE(Type)                                                                 \
    (offsetof(Type, name) == offsetof(XgEnginePlugin, name) &&                                     \
     offsetof(Type, description) == offsetof(XgEnginePlugin, description) &&                       \
     offsetof(Type, settings) == offsetof(XgEnginePlugin, settings))
_Static_assert(OPENS_LIKE_AN_ENGINE(XgRulePlugin), "rule descriptor");
_Static_assert(OPENS_LIKE_AN_ENGINE(XgFormatPlugin), "format descriptor");
_Static_assert(OPENS_LIKE_AN_ENGINE(XgExporterPlugin), "exporter descriptor");
_Static_assert(OPENS_LIKE_AN_ENGINE(XgToolPlugin), "tool descriptor");

static const struct {
    const char *name;
    size_t descriptor_size;
} kinds[] = {
    [XG_KIND_ENGINE] = {"engine", sizeof(XgEnginePlugin)},
    [XG_KIND_RULE] = {"rule", sizeof(XgRulePlugin)},
    [XG_KIND_FORMAT] = {"format", sizeof(XgFormatPlugin)},
    [XG_KIND_EXPORTER] = {"exporter", sizeof(XgExporterPlugin)},
    [XG_KIND_TOOL] = {"tool", sizeof(XgToolPlugin)},
};

const char *plugin_kind_name(XgKind kind)
{
    return kinds[kind].name;
}

const char *plugin_extensions(const Plugin *plugin)
{
    if (plugin->listing)
        return plugin->listing->extensions;
    const char *extensions = plugin->kind == XG_KIND_FORMAT     ? plugin->format.extensions
                             : plugin->kind == XG_KIND_EXPORTER ? plugin->exporter.extensions
                                                                : NULL;
    return extensions ? extensions : "";
}

const char *plugin_signatures(const Plugin *plugin)
{
    if (plugin->listing)
        return plugin->listing->signatures;
    const char *signatures = plugin->kind == XG_KIND_FORMAT ? plugin->format.signatures : NULL;
    return signatures ? signatures : "";
}

bool plugin_offers(const Plugin *plugin, const char *word)
{
    return plugin->listing && words_contain(plugin->listing->offers, word, strlen(word));
}

bool plugin_writes(const Plugin *plugin)
{
    if (plugin->kind != XG_KIND_FORMAT)
        return plugin->kind == XG_KIND_EXPORTER;
    return plugin->listing ? plugin_offers(plugin, OFFERS_WRITING) : plugin->format.write != NULL;
}

static bool is_plain_name(const char *name)
{
    if (!name || !name[0] || strlen(name) > NAME_MAX_LENGTH)
        return false;
    for (; *name; name++)
        if (!isalnum((unsigned char)*name) && *name != '-' && *name != '_')
            return false;
    return true;
}

static const char *missing_from_commands(const XgCommand *commands)
{
    if (!commands || !commands->name)
        return "commands";
    for (const XgCommand *command = commands; command->name; command++)
        if (!command->label || !command->help || !command->run)
            return "a label, help and run in each command";
    return NULL;
}

/* What the descriptor must have and lacks, or NULL. */
static const char *missing_member(const Plugin *plugin)
{
    const XgEnginePlugin *engine = &plugin->engine;
    const XgFormatPlugin *format = &plugin->format;
    if (!is_plain_name(plugin->name))
        return "a name made of letters, digits, - and _";
    switch (plugin->kind) {
    case XG_KIND_ENGINE:
        if (!engine->create || !engine->destroy || !engine->load || !engine->store)
            return "create, destroy, load and store";
        return engine->step || engine->leap ? NULL : "step or leap";
    case XG_KIND_RULE:
        return plugin->rule.next || plugin->rule.next_at ? NULL : "next or next_at";
    case XG_KIND_FORMAT:
        if (format->archive) {
            const XgArchiveMethods *archive = format->archive;
            const bool whole =
                archive->open && archive->close && archive->member && archive->unpack;
            return whole && format->signatures ? NULL
                                               : "signatures and all of an archive's methods";
        }
        if (format->flags & XG_FORMAT_IMPORTS)
            return format->read && format->signatures ? NULL : "read and signatures, to import";
        if (!format->probe != !format->read)
            return "both probe and read, or neither";
        return format->read || format->write ? NULL : "read or write";
    case XG_KIND_TOOL:
        return missing_from_commands(plugin->tool.commands);
    default:
        return plugin->exporter.write ? NULL : "write";
    }
}

static XgStatus read_entry(const XgEntry *entry, Task *task, Plugin *plugin)
{
    if (!entry)
        return task_fail(task, "it is not an xglider plugin: it has no XG_REGISTER line");
    if (entry->abi_version > XG_ABI_VERSION)
        return task_fail(task, "it needs a newer xglider: it has ABI version %u, and this is %d",
                         (unsigned)entry->abi_version, XG_ABI_VERSION);
    if (entry->abi_version == 0 || entry->kind >= sizeof kinds / sizeof *kinds ||
        !entry->descriptor)
        return task_fail(task, "its xglider_plugin entry was not made by an XG_REGISTER macro");
    plugin->kind = (XgKind)entry->kind;
    const size_t known = kinds[plugin->kind].descriptor_size;
    memcpy(&plugin->engine, entry->descriptor,
           entry->descriptor_size < known ? entry->descriptor_size : known);
    plugin->kernel = entry->abi_version >= 2 ? entry->kernel : NULL;
    plugin->name = plugin->engine.name;
    plugin->description = plugin->engine.description ? plugin->engine.description : "";
    plugin->settings = plugin->engine.settings;
    const char *missing = missing_member(plugin);
    if (missing)
        return task_fail(task, "its %s descriptor needs %s", kinds[plugin->kind].name, missing);
    return XG_OK;
}

/* The descriptor's pointers may lead anywhere. */
static XgStatus read_entry_guarded(Task *task, Plugin *plugin)
{
    const XgEntry *entry = shared_object_symbol(&plugin->library, "xglider_plugin");
    Guard guard;
    if (GUARD_LANDS(guard))
        return task_fail(task, "its descriptor has a pointer that leads nowhere");
    guard_enter(&guard, INFINITY);
    const XgStatus status = read_entry(entry, task, plugin);
    guard_leave(&guard);
    return status;
}

static XgStatus set_title(Plugin *plugin, Task *task)
{
    char *title = NULL;
    if (asprintf(&title, "the %s plugin %s (%.400s)", plugin_kind_name(plugin->kind), plugin->name,
                 plugin->path) < 0)
        return task_out_of_memory(task);
    make_printable(title);
    plugin->title = title;
    return XG_OK;
}

static XgStatus begin(const char *path, bool private_copy, Task *task, Plugin *plugin)
{
    memset(plugin, 0, sizeof *plugin);
    plugin->private_copy = private_copy;
    plugin->path = strchr(path, '/') ? strdup(path) : path_join(".", path);
    return plugin->path ? XG_OK : task_out_of_memory(task);
}

static XgStatus open_now(const char *path, bool private_copy, bool trusted, Task *task,
                         Plugin *plugin)
{
    XgStatus status = begin(path, private_copy, task, plugin);
    if (status == XG_OK)
        status = shared_object_open(plugin->path, private_copy, trusted, task, &plugin->library);
    if (status == XG_OK)
        status = read_entry_guarded(task, plugin);
    if (status == XG_OK)
        status = set_title(plugin, task);
    if (status == XG_OK) {
        crash_name_code(plugin->library.start, plugin->library.end, plugin->title);
        return XG_OK;
    }
    plugin_close(plugin);
    return task_fail_at(task, path, 0, "cannot load this plugin: %s", task->message);
}

XgStatus plugin_open(const char *path, bool private_copy, Task *task, Plugin *plugin)
{
    return open_now(path, private_copy, false, task, plugin);
}

XgStatus plugin_open_listed(const char *path, const PluginListing *listing, bool private_copy,
                            Task *task, Plugin *plugin)
{
    const XgStatus status = open_now(path, private_copy, true, task, plugin);
    plugin->listing = listing;
    return status;
}

void plugin_close(Plugin *plugin)
{
    const bool named = plugin->library.handle != NULL;
    shared_object_close(&plugin->library);
    if (named)
        crash_forget_code(plugin->title);
    free(plugin->path);
    free(plugin->title);
    plugin->path = plugin->title = NULL;
}

/* ---- Loading on demand ---- */

XgStatus plugin_defer(const char *path, const PluginListing *listing, bool private_copy, Task *task,
                      Plugin *plugin)
{
    XgStatus status = begin(path, private_copy, task, plugin);
    plugin->kind = listing->kind;
    plugin->name = listing->name;
    plugin->listing = listing;
    plugin->state = PLUGIN_DEFERRED;
    if (status == XG_OK)
        status = set_title(plugin, task);
    if (status != XG_OK)
        plugin_close(plugin);
    return status;
}

/* Other threads are reading the first members, so only the rest are written. The file may have
 * been replaced since it was found, say by an upgrade. */
static XgStatus load_deferred(Plugin *plugin, Task *task)
{
    Plugin loaded = {0};
    XgStatus status =
        shared_object_open(plugin->path, plugin->private_copy, true, task, &loaded.library);
    if (status == XG_OK)
        status = read_entry(shared_object_symbol(&loaded.library, "xglider_plugin"), task, &loaded);
    if (status == XG_OK && (loaded.kind != plugin->kind || strcmp(loaded.name, plugin->name) != 0))
        status = task_fail(task, "another has taken its place");
    if (status != XG_OK) {
        shared_object_close(&loaded.library);
        return task_fail_at(task, plugin->path, 0, "cannot load this plugin: %s", task->message);
    }
    const size_t first = offsetof(Plugin, description);
    memcpy((char *)plugin + first, (const char *)&loaded + first, sizeof loaded - first);
    crash_name_code(plugin->library.start, plugin->library.end, plugin->title);
    return XG_OK;
}

bool plugin_ready(const Plugin *plugin)
{
    static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
    if (plugin->state != PLUGIN_DEFERRED)
        return plugin->state == PLUGIN_READY;
    Plugin *deferred = (Plugin *)plugin;
    Task task = {0};
    pthread_mutex_lock(&loading);
    if (deferred->state == PLUGIN_DEFERRED)
        deferred->state = load_deferred(deferred, &task) == XG_OK ? PLUGIN_READY : PLUGIN_BROKEN;
    pthread_mutex_unlock(&loading);
    if (task.message[0] && deferred->state == PLUGIN_BROKEN)
        fprintf(stderr, "xglider: %s\n", task.message);
    return deferred->state == PLUGIN_READY;
}

bool plugin_is(const Plugin *plugin, XgKind kind)
{
    return plugin->kind == kind && plugin_ready(plugin);
}

void plugin_give_up(const Plugin *plugin)
{
    ((Plugin *)plugin)->state = PLUGIN_BROKEN;
}
