/* Parsing a config file with libconfig, avoiding that library's faults. */
#ifndef CORE_HOST_CONFIG_TEXT_H
#define CORE_HOST_CONFIG_TEXT_H

#include "base/task.h"
#include <libconfig.h>

/* `tree` has been through config_init. A failure names the file and line. */
XgStatus config_parse_file(const char *path, Task *task, config_t *tree);
XgStatus config_parse_text(const char *name, const char *text, Task *task, config_t *tree);

#endif
