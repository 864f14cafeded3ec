#include "session/recovery_owner.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RECORD_SIZE = 3 * OWNER_NAME_SIZE, STATE_FIELD = 3, START_FIELD = 22 };

/* When a process began, from proc(5). 0 if it has ended, though its parent may not know yet. */
static int64_t start_of(int64_t process)
{
    char text[1024];
    snprintf(text, sizeof text, "/proc/%" PRId64 "/stat", process);
    FILE *file = fopen(text, "re");
    if (!file)
        return 0;
    /* The second field is the program's name, which may hold spaces. */
    const char *field = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    for (int number = STATE_FIELD; field && number <= START_FIELD; number++) {
        field = strchr(field + 1, ' ');
        if (field && number == STATE_FIELD && field[1] == 'Z')
            return 0;
    }
    return field ? strtoll(field, NULL, 10) : 0;
}

Owner owner_self(const char *display)
{
    Owner self = {.process = getpid(), .began = start_of(getpid())};
    gethostname(self.host, sizeof self.host - 1);
    snprintf(self.display, sizeof self.display, "%s", display ? display : "");
    return self;
}

Owner owner_read(int descriptor)
{
    char text[RECORD_SIZE] = "";
    if (pread(descriptor, text, sizeof text - 1, 0) <= 0)
        return (Owner){0};
    char *rest = text;
    const char *process = strsep(&rest, "\n");
    const char *began = strsep(&rest, "\n");
    const char *host = strsep(&rest, "\n");
    const char *display = strsep(&rest, "\n");
    if (!rest)
        return (Owner){0};
    Owner owner = {.process = strtoll(process, NULL, 10), .began = strtoll(began, NULL, 10)};
    snprintf(owner.host, sizeof owner.host, "%s", host);
    snprintf(owner.display, sizeof owner.display, "%s", display);
    return owner;
}

bool owner_write(int descriptor, const Owner *owner)
{
    char text[RECORD_SIZE];
    const int size = !owner ? 0
                            : snprintf(text, sizeof text, "%" PRId64 "\n%" PRId64 "\n%s\n%s\n",
                                       owner->process, owner->began, owner->host, owner->display);
    return (size == 0 || pwrite(descriptor, text, (size_t)size, 0) == size) &&
           ftruncate(descriptor, size) == 0;
}

bool owner_is_same_process(const Owner *one, const Owner *other)
{
    return one->process == other->process && one->began == other->began &&
           strcmp(one->host, other->host) == 0;
}

bool owner_is_on_same_display(const Owner *one, const Owner *other)
{
    return one->process && other->process && strcmp(one->host, other->host) == 0 &&
           strcmp(one->display, other->display) == 0;
}

bool owner_is_running(const Owner *owner, const Owner *self)
{
    return owner->began && strcmp(owner->host, self->host) == 0 &&
           start_of(owner->process) == owner->began;
}
