#include "host/host.h"

#include "base/array.h"
#include "base/guard.h"
#include "base/words.h"
#include "host/plugin_settings.h"
#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Loader {
    Host *host;
    const Task *task;
    const HostOptions *options;
    bool out_of_memory;
} Loader;

static void watch(Loader *loader, const char *path)
{
    Strings *watched = &loader->host->watched;
    if (path && !strings_contain(watched, path))
        loader->out_of_memory |= !strings_take(watched, strdup(path));
}

static bool same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* A file that is reached by two routes is no duplicate. */
static void drop_duplicate(Loader *loader, Plugin *plugin, const Plugin *earlier)
{
    if (!same_file(plugin->path, earlier->path))
        task_warn(loader->task, "%s: skipping a duplicate of the %s %s, already loaded from %s",
                  plugin->path, plugin_kind_name(plugin->kind), plugin->name, earlier->path);
    plugin_close(plugin);
}

static const Plugin *find(const Host *host, XgKind kind, const char *name)
{
    for (size_t i = 0; i < host->plugin_count; i++)
        if (host->plugins[i].kind == kind && strcasecmp(host->plugins[i].name, name) == 0)
            return &host->plugins[i];
    return NULL;
}

static XgStatus open_or_defer(const Loader *loader, const char *path, Task *task, Plugin *plugin)
{
    const HostOptions *options = loader->options;
    const PluginListing *listing = manifest_find(&loader->host->manifest, path);
    if (!listing)
        return plugin_open(path, options->private_copies, task, plugin);
    return (options->on_demand ? plugin_defer : plugin_open_listed)(
        path, listing, options->private_copies, task, plugin);
}

static void load_plugin(Loader *loader, const char *path)
{
    Host *host = loader->host;
    Task opening = {0};
    Plugin plugin;
    if (open_or_defer(loader, path, &opening, &plugin) != XG_OK) {
        task_warn(loader->task, "%s", opening.message);
        host->plugin_failures++;
        return;
    }
    const Plugin *earlier = find(host, plugin.kind, plugin.name);
    if (earlier) {
        drop_duplicate(loader, &plugin, earlier);
        return;
    }
    Plugin *plugins = array_grow(host->plugins, host->plugin_count, sizeof *plugins);
    if (!plugins) {
        plugin_close(&plugin);
        loader->out_of_memory = true;
        return;
    }
    host->plugins = plugins;
    plugins[host->plugin_count++] = plugin;
}

static void load_folder(Loader *loader, const char *folder, bool optional)
{
    Strings paths = {0};
    watch(loader, folder);
    if (!path_list(folder, ".so", &paths) && !(optional && (errno == ENOENT || errno == ENOTDIR))) {
        task_warn(loader->task, "%s: cannot read this plugin folder: %s", folder, strerror(errno));
        loader->host->plugin_failures++;
    }
    for (size_t i = 0; i < paths.count; i++)
        load_plugin(loader, paths.items[i]);
    strings_free(&paths);
}

static void load_listed(Loader *loader, const Strings *files, const Strings *folders)
{
    for (size_t i = 0; i < files->count; i++) {
        watch(loader, files->items[i]);
        load_plugin(loader, files->items[i]);
    }
    for (size_t i = 0; i < folders->count; i++)
        load_folder(loader, folders->items[i], false);
}

static void load_all(Loader *loader, const HostOptions *options)
{
    const Config *config = &loader->host->config;
    watch(loader, config->path);
    for (size_t i = 0; i < config->files.count; i++)
        watch(loader, config->files.items[i]);
    load_listed(loader, &options->plugin_files, &options->plugin_dirs);
    load_listed(loader, &config->plugin_files, &config->plugin_dirs);
    char *own = path_in(PLACE_USER_DATA, "plugins");
    char *shipped = path_in(PLACE_PLUGINS, NULL);
    if (own)
        load_folder(loader, own, true);
    const size_t first_shipped = loader->host->plugin_count;
    if (shipped) {
        manifest_read(shipped, &loader->host->manifest);
        load_folder(loader, shipped, false);
    }
    for (size_t i = first_shipped; i < loader->host->plugin_count; i++)
        loader->host->plugins[i].shipped = true;
    loader->out_of_memory |= !shipped;
    free(own);
    free(shipped);
}

XgStatus host_open(const HostOptions *options, Task *task, Host **host)
{
    Host *opened = calloc(1, sizeof *opened);
    if (!opened)
        return task_out_of_memory(task);
    atomic_init(&opened->references, 1);
    opened->reloads = options->private_copies;
    guard_install();
    XgStatus status = config_load(options->config_path, options->theme, task, &opened->config,
                                  &opened->config_mistakes);
    if (status == XG_OK) {
        Loader loader = {opened, task, options, false};
        load_all(&loader, options);
        status = loader.out_of_memory ? task_out_of_memory(task) : XG_OK;
    }
    if (status != XG_OK) {
        host_release(opened);
        return status;
    }
    plugin_settings_check(opened, task);
    if (options->threads)
        opened->config.threads = options->threads;
    if (options->memory)
        opened->config.memory = options->memory;
    *host = opened;
    return XG_OK;
}

Host *host_retain(Host *host)
{
    atomic_fetch_add(&host->references, 1);
    return host;
}

void host_release(Host *host)
{
    if (!host || atomic_fetch_sub(&host->references, 1) > 1)
        return;
    for (size_t i = 0; i < host->plugin_count; i++)
        plugin_close(&host->plugins[i]);
    free(host->plugins);
    manifest_free(&host->manifest);
    free(host->fault);
    strings_free(&host->watched);
    config_free(&host->config);
    free(host);
}

void host_note_fault(Host *host, const char *message)
{
    char *none = NULL;
    char *copy = strdup(message);
    if (!atomic_compare_exchange_strong(&host->fault, &none, copy))
        free(copy);
}

const Plugin *host_find(const Host *host, XgKind kind, const char *name)
{
    const Plugin *plugin = find(host, kind, name);
    return plugin && plugin_ready(plugin) ? plugin : NULL;
}

static bool claims_extension(const Plugin *plugin, const char *extension, size_t size)
{
    char lower[16];
    if (size > sizeof lower)
        return false;
    for (size_t i = 0; i < size; i++)
        lower[i] = (char)tolower((unsigned char)extension[i]);
    return words_contain(plugin_extensions(plugin), lower, size);
}

bool host_plugin_claims(const Plugin *plugin, const char *path)
{
    const size_t length = strlen(path) - (path_has_suffix(path, ".gz") ? 3 : 0);
    const char *dot = memrchr(path, '.', length);
    return dot && claims_extension(plugin, dot + 1, length - (size_t)(dot + 1 - path));
}

static bool answers_to(const Plugin *plugin, const char *name)
{
    return strcasecmp(plugin->name, name) == 0 || claims_extension(plugin, name, strlen(name));
}

XgStatus host_find_writer(const Host *host, const char *path, const char *name, Task *task,
                          const Plugin **writer)
{
    char choices[512] = "";
    for (size_t i = 0; i < host->plugin_count; i++) {
        const Plugin *plugin = &host->plugins[i];
        if (!plugin_writes(plugin))
            continue;
        if (name ? answers_to(plugin, name) : host_plugin_claims(plugin, path)) {
            if (!plugin_ready(plugin))
                continue;
            *writer = plugin;
            return XG_OK;
        }
        words_append(choices, sizeof choices, name ? "" : ".",
                     name ? plugin->name : plugin_extensions(plugin));
    }
    if (name)
        return task_fail(task, "no plugin writes the format \"%s\"; the choices are %s", name,
                         choices);
    return task_fail_at(task, path, 0, "no plugin writes this type of file; the choices are %s",
                        choices);
}
