/* The manifest lists the shipped plugins, so that each can wait to be loaded until it is needed.
 * The build writes it into their folder. A plugin is known by its build ID, so a file that was
 * added or changed since is simply not listed, and is loaded at once like a user's.
 *
 * After a heading, each line has the members of a PluginListing in order, separated by tabs. */
#ifndef CORE_HOST_MANIFEST_H
#define CORE_HOST_MANIFEST_H

#include "host/plugin.h"
#include <stdio.h>

typedef struct Manifest {
    char *text; /* which the listings point into */
    PluginListing *listings;
    size_t count;
} Manifest;

/* A manifest that is missing or damaged lists nothing, or less. */
void manifest_read(const char *folder, Manifest *manifest);
void manifest_free(Manifest *manifest);
/* NULL if this file is not listed. */
const PluginListing *manifest_find(const Manifest *manifest, const char *path);

/* Loads these plugins and lists them. */
XgStatus manifest_write(char *const *paths, size_t count, FILE *stream, Task *task);

#endif
