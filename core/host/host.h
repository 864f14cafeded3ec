/* The settings and plugins in force. A Host never changes, but for loading plugins on demand and
 * noting faults, so threads share it freely. To pick up a saved config file or a rebuilt plugin,
 * open another and release this one. */
#ifndef CORE_HOST_HOST_H
#define CORE_HOST_HOST_H

#include "host/config.h"
#include "host/manifest.h"

/* What the command line adds to the config file. Zero leaves a thing to the file. */
typedef struct HostOptions {
    const char *config_path;
    const char *theme;
    Strings plugin_files, plugin_dirs;
    int64_t threads;
    int64_t memory;      /* MiB */
    bool private_copies; /* see plugin_open */
    bool on_demand;      /* a shipped plugin waits for plugin_ready */
} HostOptions;

typedef struct Host {
    atomic_uint references;
    Config config;
    Plugin *plugins; /* by precedence: command line, config, the user's folder, shipped */
    size_t plugin_count;
    unsigned config_mistakes;
    unsigned plugin_failures;
    Strings watched; /* files and folders whose change would make a different Host */
    Manifest manifest;
    bool reloads;          /* a rebuilt plugin will make a new Host */
    _Atomic(char *) fault; /* the first that a rule plugin showed before any run, or NULL */
} Host;

/* Mistakes in the config and plugins that fail to load are warnings, and are counted. */
XgStatus host_open(const HostOptions *options, Task *task, Host **host);
Host *host_retain(Host *host);
void host_release(Host *host);

void host_note_fault(Host *host, const char *message);

/* A plugin that is ready, or NULL. */
const Plugin *host_find(const Host *host, XgKind kind, const char *name);
/* Whether the path has one of the plugin's extensions, ".gz" aside. */
bool host_plugin_claims(const Plugin *plugin, const char *path);
/* The format or exporter that writes a file: the one named, or if `name` is NULL the one that
 * claims the path's extension, ".gz" aside. The message lists the choices. */
XgStatus host_find_writer(const Host *host, const char *path, const char *name, Task *task,
                          const Plugin **writer);

/* A plugin's setting: the user's value if it is valid, or else the declared default. */
double host_setting_number(const Host *host, const Plugin *plugin, const char *name);
const char *host_setting_text(const Host *host, const Plugin *plugin, const char *name);

#endif
