/* All that the file chooser asks of the disk. */
#ifndef CORE_WIDGETS_PANELS_FOLDER_LOOKUP_H
#define CORE_WIDGETS_PANELS_FOLDER_LOOKUP_H

#include "commands/lookup.h"
#include "widgets/kit/field.h"
#include "widgets/panels/folder.h"

typedef enum FolderQuestion {
    FOLDER_FIRST,   /* where to start: beside the pattern `file`, or else at `path` */
    FOLDER_ENTERED, /* the folder at `path` */
    FOLDER_TYPED,   /* likewise, but it may only be half typed */
    FOLDER_CHOSEN   /* what `path` is, and whether `file` can be saved or would be replaced */
} FolderQuestion;

typedef struct FolderLookup {
    Lookup lookup;
    FolderQuestion question;
    char *path, *file;      /* absolute; either may be NULL */
    char typed[FIELD_SIZE]; /* the part of the name field that led here */

    Folder folder;    /* all zero unless `path` is a folder that could be read */
    int cause;        /* the errno that says why not; 0 for a chosen file that exists */
    bool is_folder;   /* the chosen path */
    int parent_cause; /* why the folder of `file` cannot be used, or 0 */
    bool replaces;    /* `file` is a regular file already */
} FolderLookup;

/* Copies the paths. NULL if memory ran out. */
FolderLookup *folder_lookup_new(FolderQuestion question, const char *path, const char *file);

#endif
