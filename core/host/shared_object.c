#include "host/shared_object.h"

#include "base/paths.h"
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SEGMENTS = 128 };

/* Loading a file that ends before one of its segments does would raise SIGBUS. */
static XgStatus check_whole(int file, Task *task)
{
    struct stat about;
    ElfW(Ehdr) header;
    if (fstat(file, &about) != 0 || pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return task_fail(task, "it is not a shared object");
    if (header.e_phentsize != sizeof(ElfW(Phdr)) || header.e_phnum > MAX_SEGMENTS)
        return task_fail(task, "it is not a shared object for this kind of machine");
    const uint64_t size = (uint64_t)about.st_size;
    ElfW(Phdr) segments[MAX_SEGMENTS];
    const size_t wanted = header.e_phnum * sizeof *segments;
    bool whole = pread(file, segments, wanted, (off_t)header.e_phoff) == (ssize_t)wanted;
    for (unsigned i = 0; whole && i < header.e_phnum; i++)
        whole = segments[i].p_offset <= size && segments[i].p_filesz <= size - segments[i].p_offset;
    return whole ? XG_OK : task_fail(task, "the file is cut short");
}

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

static bool open_copy(int file, Task *task, SharedObject *library)
{
    const int copy = copy_file(file);
    if (copy < 0)
        return false;
    void *handle = check_whole(copy, task) == XG_OK
                       ? dlopen(path_of_descriptor(copy).text, RTLD_NOW | RTLD_LOCAL)
                       : NULL;
    if (handle)
        *library = (SharedObject){handle, copy};
    else
        close(copy);
    return handle != NULL;
}

static XgStatus open_original(const char *path, Task *task, SharedObject *library)
{
    library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library->handle)
        return XG_OK;
    const char *cause = dlerror();
    const size_t length = strlen(path);
    if (strncmp(cause, path, length) == 0 && strncmp(cause + length, ": ", 2) == 0)
        cause += length + 2;
    return task_fail(task, "%s", cause);
}

XgStatus shared_object_open(const char *path, bool private_copy, Task *task, SharedObject *library)
{
    *library = (SharedObject){NULL, -1};
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return task_fail(task, "%s", strerror(errno));
    XgStatus status = check_whole(file, task);
    if (status == XG_OK && !(private_copy && open_copy(file, task, library)))
        status = open_original(path, task, library);
    close(file);
    return status;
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
    if (!dlopen(path_of_descriptor(library->copy).text, RTLD_NOW | RTLD_NOLOAD))
        close(library->copy);
}
