/* Undo and redo. Patterns share their unchanged squares, so a step costs only what differs. */
#ifndef CORE_SESSION_HISTORY_H
#define CORE_SESSION_HISTORY_H

#include "pattern/pattern.h"
#include "tree/symmetry.h"

enum { HISTORY_MAX_STEPS = 4096 };

/* Where a document is stored, and what of it is safe there. Each file, soup or blank gets a new
 * one, which its undo steps and its unfinished saves share. Only the session's thread uses it. */
typedef struct DocumentFile {
    unsigned references;
    char *path;                         /* NULL if there is no file */
    char *format;                       /* that the path was saved in; NULL if it was only opened */
    Pattern *kept;                      /* as last opened, made or saved; NULL after a restore */
    uint64_t saved_edit;                /* Lineage.edit at the last save */
    char first_rule[XG_RULE_NAME_SIZE]; /* the one it came with, less any grid */
} DocumentFile;

/* Where the cells came from. The numbers are only ever compared for equality. */
typedef struct Lineage {
    DocumentFile *file;
    uint64_t edit;       /* new with each edit; 0 before the first */
    uint64_t start_edit; /* `edit` of the starting pattern */
} Lineage;

/* The selection and the soup's settings, which undo brings back together with the cells. */
typedef struct Workspace {
    bool has_selection;
    XgBox selection;
    int64_t field_width, field_height;
    double density;
    uint64_t seed;
    char soup_states[STATE_LIST_SIZE];
    const SoupSymmetry *symmetry;
    bool is_soup;
} Workspace;

/* All that undo brings back. */
typedef struct Moment {
    Pattern *pattern;
    Pattern *start;  /* what Restart returns to */
    Pattern *origin; /* the last edit, from which `pattern` follows by running */
    Lineage lineage;
    Workspace workspace;
} Moment;

/* All zero is an empty history. */
typedef struct History {
    Moment *moments; /* those that undo reaches, oldest first, then those that redo does */
    size_t past, count, capacity;
} History;

void history_free(History *history);
/* Notes the moment before a change, which it borrows, and forgets what could be redone. False if
 * memory ran out. */
bool history_record(History *history, const Moment *before);
/* The moment that undo or redo would reach, or NULL. */
const Moment *history_peek(const History *history, bool forward);
/* Exchanges the present, which it borrows, for the moment before or after it. The caller releases
 * `*other`. False if there is none. */
bool history_travel(History *history, bool forward, const Moment *present, Moment *other);
/* Forgets the moment furthest from the present, but never the nearest on either side. */
bool history_forget_one(History *history);

void moment_release(Moment *moment);

DocumentFile *document_file_retain(DocumentFile *file);
void document_file_release(DocumentFile *file);

#endif
