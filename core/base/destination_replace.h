/* Taking the place of a file that exists, so that only its contents change. */
#ifndef CORE_BASE_DESTINATION_REPLACE_H
#define CORE_BASE_DESTINATION_REPLACE_H

#include <stdbool.h>
#include <sys/stat.h>

/* Gives a new file the owner, mode and extended attributes of the one at `path`. False if renaming
 * it over that file would lose any of them, or part the file from its hard links. */
bool inherit_identity(int descriptor, const char *path, const struct stat *old);

/* Copies a whole file over the one at `path`, and syncs it. If there is no room, that file stays as
 * it was. False, with errno set, on failure. */
bool overwrite_with(int source, const char *path);

#endif
