/* The open library: its filter, and which thumbnail to make next. */
#include "commands/catalog.h"
#include "commands/handlers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILTER_SIZE = 128, MAX_HEIGHT = 1024 };

struct PatternLibrary {
    Session *session;
    Work *work; /* the listing, and then one thumbnail at a time */
    Catalog catalog;
    char filter[FILTER_SIZE];
    size_t *kept; /* indices of the entries that the filter keeps */
    size_t kept_count;
    /* For each entry, the state's serial when it was last on show without a thumbnail. */
    uint64_t *wanted;
    uint64_t last_shown;
    int height;
};

static bool matches(const LibraryEntry *entry, const char *filter)
{
    char words[FILTER_SIZE];
    snprintf(words, sizeof words, "%s", filter);
    char *rest = NULL;
    for (char *word = strtok_r(words, " -_", &rest); word; word = strtok_r(NULL, " -_", &rest))
        if (!strcasestr(entry->title, word) && !strcasestr(entry->category, word))
            return false;
    return true;
}

static void apply_filter(Library *library)
{
    library->kept_count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < library->catalog.count; i++) {
            const LibraryEntry *entry = &library->catalog.entries[i];
            const bool is_named = strcasecmp(entry->title, library->filter) == 0;
            if (is_named == (pass == 0) && matches(entry, library->filter))
                library->kept[library->kept_count++] = i;
        }
    }
}

void library_filter(Library *library, const char *text)
{
    snprintf(library->filter, sizeof library->filter, "%s", text);
    apply_filter(library);
    refresh(library->session, true);
}

size_t library_count(const Library *library)
{
    return library->kept_count;
}

/* ---- Thumbnails ---- */

typedef struct Preview {
    Work work;
    size_t index;
    LibraryEntry made;
} Preview;

static void start_preview(Library *library);

static XgStatus perform_preview(Work *work, Task *task)
{
    return catalog_preview(work->host, work->path, task, &((Preview *)work)->made);
}

static bool finish_preview(Session *session, Work *work)
{
    Library *library = session->library;
    Preview *preview = (Preview *)work;
    LibraryEntry *entry = &library->catalog.entries[preview->index];
    LibraryEntry old = *entry;
    entry->thumbnail = preview->made.thumbnail;
    entry->description = preview->made.description;
    entry->width = preview->made.width;
    entry->height = preview->made.height;
    preview->made = old;
    library->work = NULL;
    start_preview(library);
    return true;
}

static void dispose_preview(Work *work)
{
    free(((Preview *)work)->made.thumbnail);
    free(((Preview *)work)->made.description);
}

static const WorkType PREVIEW = {sizeof(Preview), WORK_BACKGROUND, perform_preview, finish_preview,
                                 dispose_preview};

/* Entries that have scrolled out of sight are no longer waited for. */
static void start_preview(Library *library)
{
    for (size_t i = 0; i < library->catalog.count && !library->work; i++) {
        const LibraryEntry *entry = &library->catalog.entries[i];
        if (library->wanted[i] != library->last_shown || entry->height == library->height)
            continue;
        Preview *preview = session_new_work(library->session, &PREVIEW, "Previewing", entry->path);
        if (!preview)
            return;
        preview->index = i;
        preview->made.width = library->height * 13 / 8;
        preview->made.height = library->height;
        library->work = &preview->work;
        session_start_work(library->session, library->work);
    }
}

const LibraryEntry *library_entry(Library *library, size_t index, int height)
{
    size_t place = library->kept[index];
    const LibraryEntry *entry = &library->catalog.entries[place];
    if (height > 0 && height <= MAX_HEIGHT && entry->height != height) {
        library->height = height;
        library->wanted[place] = library->last_shown = library->session->state.serial;
        start_preview(library);
    }
    return entry;
}

/* ---- The listing ---- */

typedef struct Listing {
    Work work;
    Catalog catalog;
} Listing;

static XgStatus perform_listing(Work *work, Task *task)
{
    return catalog_list(work->host, work->path, task, &((Listing *)work)->catalog);
}

static bool finish_listing(Session *session, Work *work)
{
    Library *library = session->library;
    Catalog *catalog = &((Listing *)work)->catalog;
    library->work = NULL;
    if (work->job.status != XG_OK)
        return refuse_for(session, &work->job.task, work->job.status);
    library->kept = calloc(catalog->count + 1, sizeof *library->kept);
    library->wanted = calloc(catalog->count + 1, sizeof *library->wanted);
    if (!library->kept || !library->wanted)
        return refuse(session, "out of memory");
    library->catalog = *catalog;
    *catalog = (Catalog){0};
    apply_filter(library);
    return true;
}

static void dispose_listing(Work *work)
{
    catalog_free(&((Listing *)work)->catalog);
}

static const WorkType LISTING = {sizeof(Listing), WORK_BACKGROUND, perform_listing, finish_listing,
                                 dispose_listing};

Library *session_open_library(Session *session)
{
    session_close_library(session);
    Library *library = calloc(1, sizeof *library);
    const char *archive = session->archive_to_browse[0] ? session->archive_to_browse : NULL;
    Work *work = library ? session_new_work(session, &LISTING, "Listing", archive) : NULL;
    session->archive_to_browse[0] = '\0';
    if (!work) {
        free(library);
        refresh(session, refuse(session, "out of memory"));
        return NULL;
    }
    *library = (Library){.session = session, .work = work};
    session->library = library;
    session_start_work(session, work);
    return library;
}

void session_close_library(Session *session)
{
    Library *library = session->library;
    if (!library)
        return;
    work_abandon(library->work);
    catalog_free(&library->catalog);
    free(library->kept);
    free(library->wanted);
    free(library);
    session->library = NULL;
}
