#include "pattern/rule_files.h"

#include "base/text.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_FILES_PER_RULE = 16 };

static bool is_regular_file(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

typedef struct Search {
    const char *name;
    unsigned skip; /* files that are still to be passed over */
    char *path;    /* once it is found */
} Search;

static void look_in(const char *folder, Search *search)
{
    if (search->path || !folder)
        return;
    char *candidate = path_join(folder, search->name);
    if (candidate && is_regular_file(candidate) && search->skip-- == 0)
        search->path = candidate;
    else
        free(candidate);
}

static void look_in_place(Place place, Search *search)
{
    char *folder = path_in(place, "rules");
    look_in(folder, search);
    free(folder);
}

static char *find_rule_file(const Host *host, const char *folder, const char *name, unsigned skip)
{
    /* The name may come from a downloaded pattern, so it must stay inside the folders. */
    if (strchr(name, '/') || name[0] == '.')
        return NULL;
    Search search = {name, skip, NULL};
    look_in(folder, &search);
    look_in_place(PLACE_USER_DATA, &search);
    for (size_t i = 0; i < host->config.rule_dirs.count; i++)
        look_in(host->config.rule_dirs.items[i], &search);
    look_in_place(PLACE_DATA, &search);
    return search.path;
}

/* Empty lines stand for those above it, so that messages give the lines of the pattern's file. */
static XgStatus read_carried(RuleFiles *files, Call *call, XgText *text)
{
    const CarriedRule *carried = files->carried;
    const size_t above = (size_t)carried->line - 1;
    Bytes bytes = {0};
    if (!bytes_resize(&bytes, above + carried->file.size) ||
        !strings_take(&files->texts, bytes.data))
        return task_out_of_memory(call->task);
    memset(bytes.data, '\n', above);
    memcpy(bytes.data + above, carried->file.data, carried->file.size);
    files->found_carried = true;
    call->file = carried->origin;
    *text = (XgText){carried->file.name, bytes.data, bytes.size};
    return XG_OK;
}

XgStatus rule_files_read(RuleFiles *files, Call *call, const char *name, unsigned skip,
                         XgText *text)
{
    if (files->carried)
        return skip == 0 && strcasecmp(name, files->carried->file.name) == 0
                   ? read_carried(files, call, text)
                   : XG_DECLINED;
    if (files->paths.count == MAX_FILES_PER_RULE)
        return task_fail(call->task, "a rule may read at most %d files", MAX_FILES_PER_RULE);
    char *path = find_rule_file(call->host, files->folder, name, skip);
    if (!path)
        return XG_DECLINED;
    if (!strings_take(&files->paths, path))
        return task_out_of_memory(call->task);
    Bytes bytes = {0};
    XgStatus status = input_read(path, RULE_FILE_MAX_BYTES, call->task, &bytes);
    if (status == XG_OK)
        status = text_normalize(path, &bytes, call->task);
    if (status != XG_OK) {
        bytes_free(&bytes);
        return status;
    }
    if (!strings_take(&files->texts, bytes.data))
        return task_out_of_memory(call->task);
    call->file = path;
    *text = (XgText){path, bytes.data, bytes.size};
    return XG_OK;
}

void rule_files_free(RuleFiles *files)
{
    strings_free(&files->paths);
    strings_free(&files->texts);
}
