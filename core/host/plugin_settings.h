/* Plugins' own settings. host.h declares the calls that read them. */
#ifndef CORE_HOST_PLUGIN_SETTINGS_H
#define CORE_HOST_PLUGIN_SETTINGS_H

#include "host/host.h"

/* Warns of each value in the config that its plugin does not take, and counts it in the host. */
void plugin_settings_check(Host *host, const Task *task);

#endif
