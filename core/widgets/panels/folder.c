#include "widgets/panels/folder.h"
#include "base/paths.h"
#include "widgets/kit/paint.h"
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void folder_free(Folder *folder)
{
    for (size_t i = 0; i < folder->count; i++)
        free(folder->entries[i].name);
    free(folder->entries);
    free(folder->matches);
    free(folder->path);
    *folder = (Folder){0};
}

static bool is_parent(const char *name)
{
    return strcmp(name, "..") == 0;
}

static int compare_entries(const void *first, const void *second)
{
    const FolderEntry *a = first, *b = second;
    int order = is_parent(b->name) - is_parent(a->name);
    if (!order)
        order = b->is_folder - a->is_folder;
    if (!order)
        order = strcasecmp(a->name, b->name);
    return order ? order : strcmp(a->name, b->name);
}

static bool leads_to_folder(DIR *stream, const struct dirent *entry)
{
    struct stat status;
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    return fstatat(dirfd(stream), entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
}

static bool read_entries(Folder *folder, DIR *stream)
{
    bool at_root = strcmp(folder->path, "/") == 0;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        if (strcmp(entry->d_name, ".") == 0 || (at_root && is_parent(entry->d_name)))
            continue;
        if (!array_reserve(&folder->entries, &folder->capacity, folder->count + 1,
                           sizeof(FolderEntry)))
            return false;
        char *name = strdup(entry->d_name);
        if (!name)
            return false;
        folder->entries[folder->count++] = (FolderEntry){name, leads_to_folder(stream, entry)};
    }
    if (folder->count)
        qsort(folder->entries, folder->count, sizeof(FolderEntry), compare_entries);
    folder->matches = calloc(folder->count + 1, sizeof *folder->matches);
    return folder->matches;
}

bool folder_enter(Folder *folder, const char *path)
{
    char *wanted = path_resolve(folder->path ? folder->path : ".", path);
    Folder fresh = {.path = wanted ? realpath(wanted, NULL) : NULL};
    DIR *stream = fresh.path ? opendir(fresh.path) : NULL;
    bool read = stream && read_entries(&fresh, stream);
    int cause = errno;
    if (stream)
        closedir(stream);
    free(wanted);
    folder_free(read ? folder : &fresh);
    if (read)
        *folder = fresh;
    errno = cause;
    return read;
}

const char *find_extension(const char *name, const char *extensions)
{
    size_t end = strlen(name);
    if (end > 3 && strcasecmp(name + end - 3, ".gz") == 0)
        end -= 3;
    for (const char *at = extensions; *(at += strspn(at, " "));) {
        size_t size = strcspn(at, " ");
        if (end > size && name[end - size - 1] == '.' && !strncasecmp(name + end - size, at, size))
            return name + end - size - 1;
        at += size;
    }
    return NULL;
}

void folder_match(Folder *folder, const char *prefix, const char *extensions)
{
    folder->match_count = 0;
    for (size_t i = 0; i < folder->count; i++) {
        const FolderEntry *entry = &folder->entries[i];
        bool hidden = entry->name[0] == '.' && prefix[0] != '.' && !is_parent(entry->name);
        if (!hidden && strncasecmp(entry->name, prefix, strlen(prefix)) == 0 &&
            (entry->is_folder || !extensions || find_extension(entry->name, extensions)))
            folder->matches[folder->match_count++] = i;
    }
}

const FolderEntry *folder_entry(const Folder *folder, int match)
{
    return match >= 0 && match < folder->match_count ? &folder->entries[folder->matches[match]]
                                                     : NULL;
}

void folder_complete(const Folder *folder, char *text, size_t size)
{
    const FolderEntry *first = folder_entry(folder, 0);
    text[0] = '\0';
    if (!first)
        return;
    size_t common = strlen(first->name);
    for (int i = 1; i < folder->match_count; i++)
        while (strncasecmp(first->name, folder_entry(folder, i)->name, common) != 0)
            common--;
    snprintf(text, size, "%.*s%s", (int)utf8_floor(first->name, common), first->name,
             folder->match_count == 1 && first->is_folder ? "/" : "");
}
