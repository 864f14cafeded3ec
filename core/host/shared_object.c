#include "host/shared_object.h"

#include "host/shared_object_trial.h"
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SEGMENTS = 128, MAX_DYNAMIC_ENTRIES = 256, MAX_NOTE_WORDS = 64, COPY_PATH_SIZE = 64 };

/* ---- Reading the file ---- */

typedef struct Segments {
    ElfW(Phdr) items[MAX_SEGMENTS];
    unsigned count;
} Segments;

/* Loading a file that ends before one of its segments does would raise SIGBUS. */
static XgStatus read_segments(int file, Task *task, Segments *segments)
{
    struct stat about;
    ElfW(Ehdr) header;
    segments->count = 0;
    if (fstat(file, &about) != 0 || pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return task_fail(task, "it is not a shared object");
    if (header.e_phentsize != sizeof(ElfW(Phdr)) || header.e_phnum > MAX_SEGMENTS)
        return task_fail(task, "it is not a shared object for this kind of machine");
    const uint64_t size = (uint64_t)about.st_size;
    ElfW(Phdr) *items = segments->items;
    const size_t wanted = header.e_phnum * sizeof *items;
    bool whole = pread(file, items, wanted, (off_t)header.e_phoff) == (ssize_t)wanted;
    for (unsigned i = 0; whole && i < header.e_phnum; i++)
        whole = items[i].p_offset <= size && items[i].p_filesz <= size - items[i].p_offset;
    if (!whole)
        return task_fail(task, "the file is cut short");
    segments->count = header.e_phnum;
    return XG_OK;
}

/* Returns the bytes read. */
static size_t read_segment(int file, const ElfW(Phdr) * segment, void *buffer, size_t size)
{
    const size_t wanted = segment->p_filesz < size ? segment->p_filesz : size;
    const ssize_t got = pread(file, buffer, wanted, (off_t)segment->p_offset);
    return got < 0 ? 0 : (size_t)got;
}

/* The compiler gives every shared object one constructor and one destructor of its own. */
static bool has_constructors(int file, const Segments *segments)
{
    for (unsigned i = 0; i < segments->count; i++) {
        if (segments->items[i].p_type != PT_DYNAMIC)
            continue;
        ElfW(Dyn) entries[MAX_DYNAMIC_ENTRIES];
        const size_t size = read_segment(file, &segments->items[i], entries, sizeof entries);
        for (size_t at = 0; at < size / sizeof *entries; at++)
            if ((entries[at].d_tag == DT_INIT_ARRAYSZ || entries[at].d_tag == DT_FINI_ARRAYSZ) &&
                entries[at].d_un.d_val > sizeof(void *))
                return true;
    }
    return false;
}

/* A note is the sizes of its name and its data, its type, and those two padded to whole words. */
static void find_build_id(const uint32_t *words, size_t count, char id[BUILD_ID_SIZE])
{
    for (size_t at = 0; at + 3 <= count;) {
        const size_t size = words[at + 1];
        const size_t data = at + 3 + ((size_t)words[at] + 3) / 4;
        const size_t end = data + (size + 3) / 4;
        if (end <= count && words[at + 2] == NT_GNU_BUILD_ID && 2 * size < BUILD_ID_SIZE)
            for (size_t i = 0; i < size; i++)
                snprintf(id + 2 * i, 3, "%02x", ((const uint8_t *)&words[data])[i]);
        at = end;
    }
}

void shared_object_build_id(const char *path, char id[BUILD_ID_SIZE])
{
    id[0] = '\0';
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    Segments segments;
    read_segments(file, &(Task){0}, &segments);
    for (unsigned i = 0; i < segments.count && !id[0]; i++) {
        uint32_t words[MAX_NOTE_WORDS];
        if (segments.items[i].p_type == PT_NOTE)
            find_build_id(words, read_segment(file, &segments.items[i], words, sizeof words) / 4,
                          id);
    }
    close(file);
}

/* ---- Loading it ---- */

/* Copies a file into memory. Returns the copy's descriptor, or -1. */
static int copy_file(int file)
{
    const int copy = memfd_create("xglider-plugin", MFD_CLOEXEC);
    if (copy < 0)
        return -1;
    ssize_t sent = 0;
    do
        sent = sendfile(copy, file, NULL, 1 << 20);
    while (sent > 0);
    if (sent == 0)
        return copy;
    close(copy);
    return -1;
}

/* A debugger opens this path too, and would take /proc/self for its own process. */
static void path_of_copy(int copy, char path[COPY_PATH_SIZE])
{
    char process[24] = "";
    const bool known = readlink("/proc/self", process, sizeof process - 1) > 0;
    snprintf(path, COPY_PATH_SIZE, "/proc/%s/fd/%d", known ? process : "self", copy);
}

static void find_addresses(const Segments *segments, SharedObject *library)
{
    struct link_map *map = NULL;
    if (dlinfo(library->handle, RTLD_DI_LINKMAP, (void *)&map) != 0)
        return;
    library->start = map->l_addr;
    for (unsigned i = 0; i < segments->count; i++)
        if (segments->items[i].p_type == PT_LOAD)
            library->end = map->l_addr + segments->items[i].p_vaddr + segments->items[i].p_memsz;
}

/* Returns XG_DECLINED, with dlopen's message, if that refuses the file. */
static XgStatus load(int file, const char *path, bool trusted, Task *task, SharedObject *library)
{
    Segments segments;
    XgStatus status = read_segments(file, task, &segments);
    if (status == XG_OK && !trusted && has_constructors(file, &segments))
        status = shared_object_try(path, task);
    if (status != XG_OK)
        return status;
    library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library->handle) {
        find_addresses(&segments, library);
        return XG_OK;
    }
    const char *cause = dlerror();
    const size_t length = strlen(path);
    if (strncmp(cause, path, length) == 0 && strncmp(cause + length, ": ", 2) == 0)
        cause += length + 2;
    task_fail(task, "%s", cause);
    return XG_DECLINED;
}

/* Returns XG_DECLINED if the original may yet do. */
static XgStatus load_copy(int file, bool trusted, Task *task, SharedObject *library)
{
    Segments segments;
    if (read_segments(file, task, &segments) != XG_OK)
        return XG_FAILED;
    const int copy = copy_file(file);
    if (copy < 0)
        return XG_DECLINED;
    char path[COPY_PATH_SIZE];
    path_of_copy(copy, path);
    const XgStatus status = load(copy, path, trusted, task, library);
    if (status == XG_OK)
        library->copy = copy;
    else
        close(copy);
    return status;
}

XgStatus shared_object_open(const char *path, bool private_copy, bool trusted, Task *task,
                            SharedObject *library)
{
    *library = (SharedObject){.copy = -1};
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return task_fail(task, "%s", strerror(errno));
    XgStatus status = private_copy ? load_copy(file, trusted, task, library) : XG_DECLINED;
    if (status == XG_DECLINED)
        status = load(file, path, trusted, task, library);
    close(file);
    return status == XG_OK ? XG_OK : XG_FAILED;
}

const void *shared_object_symbol(const SharedObject *library, const char *name)
{
    return dlsym(library->handle, name);
}

void shared_object_close(SharedObject *library)
{
    if (!library->handle)
        return;
    dlclose(library->handle);
    library->handle = NULL;
    if (library->copy < 0)
        return;
    /* Some libraries never unload. The descriptor of such a one stays open: a later copy with the
     * same number would have the same path, and dlopen would return the old code. */
    char path[COPY_PATH_SIZE];
    path_of_copy(library->copy, path);
    if (!dlopen(path, RTLD_NOW | RTLD_NOLOAD))
        close(library->copy);
}
