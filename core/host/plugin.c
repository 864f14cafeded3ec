#include "host/plugin.h"

#include "base/paths.h"
#include <ctype.h>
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
    const char *extensions = plugin->kind == XG_KIND_FORMAT     ? plugin->format.extensions
                             : plugin->kind == XG_KIND_EXPORTER ? plugin->exporter.extensions
                                                                : NULL;
    return extensions ? extensions : "";
}

bool plugin_writes(const Plugin *plugin)
{
    return plugin->kind == XG_KIND_EXPORTER ||
           (plugin->kind == XG_KIND_FORMAT && plugin->format.write);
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

XgStatus plugin_open(const char *path, bool private_copy, Task *task, Plugin *plugin)
{
    memset(plugin, 0, sizeof *plugin);
    plugin->path = strchr(path, '/') ? strdup(path) : path_join(".", path);
    if (!plugin->path)
        return task_out_of_memory(task);
    XgStatus status = shared_object_open(plugin->path, private_copy, task, &plugin->library);
    if (status == XG_OK)
        status = read_entry(shared_object_symbol(&plugin->library, "xglider_plugin"), task, plugin);
    if (status == XG_OK)
        return XG_OK;
    plugin_close(plugin);
    return task_fail_at(task, path, 0, "cannot load this plugin: %s", task->message);
}

void plugin_close(Plugin *plugin)
{
    shared_object_close(&plugin->library);
    free(plugin->path);
    plugin->path = NULL;
}
