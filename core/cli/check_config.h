/* --check-config: the mistakes that only the layers above the host can see. */
#ifndef CORE_CLI_CHECK_CONFIG_H
#define CORE_CLI_CHECK_CONFIG_H

#include "host/host.h"

/* Warns of each, and fails if there is any, those that host_open counted included. */
XgStatus check_config(Host *host, Task *task);

#endif
