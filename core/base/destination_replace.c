#include "base/destination_replace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Linux allows an attribute's value, and a file's list of their names, 64 KiB each. */
enum { ATTRIBUTE_BYTES = 1 << 16, COPY_BYTES = 1 << 16 };

static bool copy_attributes(int descriptor, const char *path)
{
    char *names = malloc((size_t)2 * ATTRIBUTE_BYTES);
    if (!names)
        return false;
    char *value = names + ATTRIBUTE_BYTES;
    const ssize_t size = listxattr(path, names, ATTRIBUTE_BYTES);
    bool copied = size >= 0 || errno == ENOTSUP;
    for (const char *name = names; copied && name - names < size; name += strlen(name) + 1) {
        const ssize_t length = getxattr(path, name, value, ATTRIBUTE_BYTES);
        copied = length >= 0 && fsetxattr(descriptor, name, value, (size_t)length, 0) == 0;
    }
    free(names);
    return copied;
}

bool inherit_identity(int descriptor, const char *path, const struct stat *old)
{
    struct stat fresh;
    if (old->st_nlink > 1 || fstat(descriptor, &fresh) != 0)
        return false;
    if ((fresh.st_uid != old->st_uid || fresh.st_gid != old->st_gid) &&
        fchown(descriptor, old->st_uid, old->st_gid) != 0)
        return false;
    /* The folder may have given the new file an access list that the old one lacks. */
    fremovexattr(descriptor, "system.posix_acl_access");
    if (!copy_attributes(descriptor, path))
        return false;
    fchmod(descriptor, old->st_mode & 0777U); /* some file systems have no modes */
    return true;
}

static bool copy_range(int source, int target, off_t from, off_t to)
{
    char buffer[COPY_BYTES];
    while (from < to) {
        const size_t wanted = to - from < COPY_BYTES ? (size_t)(to - from) : COPY_BYTES;
        ssize_t size = pread(source, buffer, wanted, from);
        if (size > 0)
            size = pwrite(target, buffer, (size_t)size, from);
        if (size == 0)
            errno = EIO;
        if (size > 0)
            from += size;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

/* What lies beyond the old end is written first, so a full disk shows before anything is lost. */
static bool extend(int source, int target, off_t old_size, off_t size)
{
    if (size <= old_size ||
        (copy_range(source, target, old_size, size) && (fsync(target) == 0 || errno == EINVAL)))
        return true;
    const int cause = errno;
    if (ftruncate(target, old_size) == 0)
        errno = cause;
    return false;
}

bool overwrite_with(int source, const char *path)
{
    const int target = open(path, O_WRONLY | O_CLOEXEC);
    if (target < 0)
        return false;
    const off_t size = lseek(source, 0, SEEK_END);
    const off_t old_size = lseek(target, 0, SEEK_END);
    const bool copied = size >= 0 && old_size >= 0 && extend(source, target, old_size, size) &&
                        copy_range(source, target, 0, size < old_size ? size : old_size) &&
                        ftruncate(target, size) == 0 && (fsync(target) == 0 || errno == EINVAL);
    const int cause = errno;
    close(target);
    errno = cause;
    return copied;
}
