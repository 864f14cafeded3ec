/* The open library: its filter, which thumbnail to make next, and the latest copies. */
#include "commands/catalog.h"
#include "commands/handlers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILTER_SIZE = 128, MAX_HEIGHT = 1024, LONGEST_COPY = 4 << 20 };

struct PatternLibrary {
    Session *session;
    Work *work; /* the listing, and then one thumbnail at a time */
    Catalog catalog;
    char filter[FILTER_SIZE];
    char category[PATH_MAX];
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

static bool is_within(const char *inner, const char *category)
{
    const size_t size = strlen(category);
    return size == 0 ||
           (strncmp(inner, category, size) == 0 &&
            (!inner[size] || strncmp(inner + size, CATEGORY_JOINT, strlen(CATEGORY_JOINT)) == 0));
}

static void apply_filter(Library *library)
{
    library->kept_count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < library->catalog.count; i++) {
            const LibraryEntry *entry = &library->catalog.entries[i];
            const bool is_named = strcasecmp(entry->title, library->filter) == 0;
            if (is_named == (pass == 0) && matches(entry, library->filter) &&
                is_within(entry->category, library->category))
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

void library_filter_category(Library *library, const char *category)
{
    snprintf(library->category, sizeof library->category, "%s", category);
    apply_filter(library);
    refresh(library->session, true);
}

bool library_categories(const Library *library, Strings *categories)
{
    const LibraryEntry *entries = library->catalog.entries;
    for (size_t i = 0; i < library->catalog.count; i++) {
        const char *category = entries[i].category;
        if (!category[0] || (i > 0 && strcmp(category, entries[i - 1].category) == 0))
            continue;
        for (const char *end = category; *end;) {
            const char *joint = strstr(end + 1, CATEGORY_JOINT);
            end = joint ? joint : end + strlen(end);
            char *name = strndup(category, (size_t)(end - category));
            if (name && strings_contain(categories, name))
                free(name);
            else if (!name || !strings_take(categories, name))
                return false;
        }
    }
    return true;
}

size_t library_count(const Library *library)
{
    return library->kept_count;
}

/* ---- The latest copies ---- */

static bool duplicate(const Bytes *from, Bytes *to)
{
    if (!bytes_resize(to, from->size))
        return false;
    memcpy(to->data, from->data, from->size);
    return true;
}

void library_remember_copy(Session *session, const Bytes *text)
{
    Bytes *copies = session->recent_copies, kept = {0};
    if (text->size > LONGEST_COPY || !duplicate(text, &kept))
        return;
    /* It replaces an equal one, or else the oldest. */
    size_t old = 0;
    while (old < RECENT_COPIES - 1 && (copies[old].size != text->size ||
                                       memcmp(copies[old].data, text->data, text->size) != 0))
        old++;
    bytes_free(&copies[old]);
    memmove(&copies[1], &copies[0], old * sizeof *copies);
    copies[0] = kept;
}

void library_forget_copies(Session *session)
{
    for (size_t i = 0; i < RECENT_COPIES; i++)
        bytes_free(&session->recent_copies[i]);
}

/* A copy that there is no memory for is left out. */
static void list_copies(const Session *session, Catalog *catalog)
{
    for (int i = 0; i < RECENT_COPIES && session->recent_copies[i].data; i++) {
        char title[16];
        snprintf(title, sizeof title, "Copy %d", i + 1);
        LibraryEntry entry = {.title = strdup(title), .category = strdup("Recent copies")};
        duplicate(&session->recent_copies[i], &entry.text);
        catalog_add(catalog, entry);
    }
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
    return catalog_preview(work->host, work->path, &work->text, task, &((Preview *)work)->made);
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
        if (!entry->path && !duplicate(&entry->text, &preview->work.text)) {
            work_free(&preview->work);
            return;
        }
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
    if (!work->path)
        list_copies(session, &((Listing *)work)->catalog);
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
