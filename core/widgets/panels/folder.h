/* A folder as the file chooser sees it. */
#ifndef CORE_WIDGETS_PANELS_FOLDER_H
#define CORE_WIDGETS_PANELS_FOLDER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct FolderEntry {
    char *name;
    bool is_folder;
} FolderEntry;

/* All zero is none. */
typedef struct Folder {
    char *path;           /* absolute, without links or dots */
    FolderEntry *entries; /* "..", then folders, then files, each sorted */
    size_t count, capacity;
    size_t *matches; /* the entries that folder_match kept */
    int match_count;
} Folder;

/* Waits on the disk. Goes to a path, which may start with "~/" or be relative to the present
 * folder. False, with errno set and nothing changed, if it cannot be read. */
bool folder_enter(Folder *folder, const char *path);
void folder_free(Folder *folder);

/* Keeps the entries that start with `prefix`, in any letter case; hidden ones only if it starts
 * with a dot. Unless `extensions` is NULL, a file must have one of those. */
void folder_match(Folder *folder, const char *prefix, const char *extensions);
const FolderEntry *folder_entry(const Folder *folder, int match);
/* What all the matches start with, and a slash after a lone folder. */
void folder_complete(const Folder *folder, char *text, size_t size);

/* Where a name's extension starts, at its dot, if it is one of these, which are separated by
 * spaces; a further ".gz" is allowed. Otherwise NULL. */
const char *find_extension(const char *name, const char *extensions);

#endif
