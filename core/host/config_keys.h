/* The keys of the config file, and how each value is checked and kept. Only config.c uses this. */
#ifndef CORE_HOST_CONFIG_KEYS_H
#define CORE_HOST_CONFIG_KEYS_H

#include "host/config.h"
#include <libconfig.h>

typedef struct ConfigReader {
    Config *config;
    Task *task;
    const char *file;       /* the one being read; it lasts as long as the config */
    const char *folder;     /* where its relative paths start */
    unsigned chosen_colors; /* a bit for each colour that a config file has set */
    bool in_theme;          /* only colours are allowed, and the chosen ones stay */
    bool out_of_memory;
    unsigned mistakes;
} ConfigReader;

/* Applies the settings of one file, which replace those read before. */
void config_apply(ConfigReader *reader, const config_setting_t *root);

#endif
