/* The pattern library: the latest copies, the shipped patterns, the user's, and the config's
 * folders. Listing and thumbnails happen on a thread of its own, and arrive with session_update. To
 * use an entry, run "open" or "stamp" with its path, or give a copy's text to session_paste. */
#ifndef CORE_COMMANDS_PATTERN_LIBRARY_H
#define CORE_COMMANDS_PATTERN_LIBRARY_H

#include "base/input.h"
#include "base/paths.h"
#include "commands/session.h"

typedef struct PatternLibrary Library;

typedef struct LibraryEntry {
    char *path;     /* NULL for a copy */
    Bytes text;     /* of a copy */
    char *title;    /* from the file's name */
    char *category; /* from its folders */
    /* These are NULL until library_entry has asked for them and they are ready. */
    uint8_t *thumbnail; /* `height` rows of `width` bytes: 1 for ink, else 0 */
    int width, height;
    char *description; /* rule, population and comments, or why it cannot be opened */
} LibraryEntry;

/* Lists the folders afresh, with an empty filter. The session owns the library until
 * session_close_library. NULL if it cannot be opened. */
Library *session_open_library(Session *session);
void session_close_library(Session *session);

/* Keeps the entries that have every word of the text in their title or category. One whose title is
 * the text comes first. */
void library_filter(Library *library, const char *text);
/* Also keeps only those in a category or below it; "" keeps all. */
void library_filter_category(Library *library, const char *category);
/* Adds every category, each after those above it. False if memory ran out. */
bool library_categories(const Library *library, Strings *categories);
/* Of those that the filter keeps. */
size_t library_count(const Library *library);
/* Call it only for entries on show: it asks for a thumbnail `height` pixels high. The entry lasts
 * until the next session_update. */
const LibraryEntry *library_entry(Library *library, size_t index, int height);

/* Keeps the clipboard's text for later libraries, unless it is very long. */
void library_remember_copy(Session *session, const Bytes *text);
void library_forget_copies(Session *session);

#endif
