/* One plugin, which is loaded or waits to be. */
#ifndef CORE_HOST_PLUGIN_H
#define CORE_HOST_PLUGIN_H

#include "host/shared_object.h"
#include <xglider/engine.h>
#include <xglider/exporter.h>
#include <xglider/format.h>
#include <xglider/rule.h>
#include <xglider/tool.h>

/* Words in PluginListing.offers. */
#define OFFERS_WRITING "write"
#define OFFERS_BINARY "binary"

/* What the manifest tells of a shipped plugin. */
typedef struct PluginListing {
    const char *build_id;
    XgKind kind;
    const char *name, *extensions, *signatures;
    const char *offers; /* a rule's known texts, a tool's commands, or the words above */
} PluginListing;

typedef enum PluginState { PLUGIN_READY, PLUGIN_DEFERRED, PLUGIN_BROKEN } PluginState;

typedef struct Plugin {
    XgKind kind;
    const char *name;
    char *path;
    char *title;                  /* for messages: "the rule plugin Foo (./foo.so)" */
    bool shipped;                 /* it lies in the folder of those that came with xglider */
    const PluginListing *listing; /* not NULL if it is the very file that came with xglider */
    bool private_copy;
    _Atomic(PluginState) state;

    /* The rest may be read only after plugin_ready, or plugin_is, has returned true. */

    const char *description; /* never NULL */
    const XgSetting *settings;
    XgKernel kernel; /* of a rule: what its registration made; NULL for version 1 */
    /* The descriptor at this host's full size: what the plugin was built without is zero. */
    union {
        XgEnginePlugin engine;
        XgRulePlugin rule;
        XgFormatPlugin format;
        XgExporterPlugin exporter;
        XgToolPlugin tool;
    };
    SharedObject library;
} Plugin;

/* Loads and checks a plugin. A private copy can be rebuilt on disk while it runs. */
XgStatus plugin_open(const char *path, bool private_copy, Task *task, Plugin *plugin);
/* Likewise for one that the manifest lists, whose constructors need no trial in a child process. */
XgStatus plugin_open_listed(const char *path, const PluginListing *listing, bool private_copy,
                            Task *task, Plugin *plugin);
/* Prepares a listed plugin without loading it. The listing must outlive it. */
XgStatus plugin_defer(const char *path, const PluginListing *listing, bool private_copy, Task *task,
                      Plugin *plugin);
void plugin_close(Plugin *plugin);

/* Loads a deferred plugin, from any thread. False if that fails, which is said on standard error,
 * or if the plugin has been given up. */
bool plugin_ready(const Plugin *plugin);
/* Whether it is of this kind, and ready. */
bool plugin_is(const Plugin *plugin, XgKind kind);
/* After a fault: it is not ready any more, though what it has opened goes on working. */
void plugin_give_up(const Plugin *plugin);

/* ---- These load nothing ---- */

/* "engine", "rule", "format", "exporter" or "tool". */
const char *plugin_kind_name(XgKind kind);
/* A format's or exporter's extensions, separated by spaces; else "". */
const char *plugin_extensions(const Plugin *plugin);
/* A format's signatures; else "". */
const char *plugin_signatures(const Plugin *plugin);
/* Whether the plugin is listed as offering this word. */
bool plugin_offers(const Plugin *plugin, const char *word);
/* True for an exporter, and a format that writes. */
bool plugin_writes(const Plugin *plugin);

#endif
