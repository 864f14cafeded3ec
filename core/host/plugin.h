/* One loaded plugin. */
#ifndef CORE_HOST_PLUGIN_H
#define CORE_HOST_PLUGIN_H

#include "host/shared_object.h"
#include <xglider/engine.h>
#include <xglider/exporter.h>
#include <xglider/format.h>
#include <xglider/rule.h>
#include <xglider/tool.h>

typedef struct Plugin {
    XgKind kind;
    const char *name;
    const char *description; /* never NULL */
    const XgSetting *settings;
    char *path;
    bool shipped;    /* it came with xglider */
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
void plugin_close(Plugin *plugin);

/* "engine", "rule", "format", "exporter" or "tool". */
const char *plugin_kind_name(XgKind kind);
/* A format's or exporter's extensions, separated by spaces; else "". */
const char *plugin_extensions(const Plugin *plugin);
/* True for an exporter, and a format that writes. */
bool plugin_writes(const Plugin *plugin);

#endif
