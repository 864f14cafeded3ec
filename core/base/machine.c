#include "base/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

int64_t machine_processors(void)
{
    cpu_set_t set;
    const long count = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set)
                                                                   : sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count;
}

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A missing file, or one that says "max", means no limit. */
static uint64_t read_limit(const char *path)
{
    char text[32] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    const uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit ? limit : UINT64_MAX;
}

/* The lowest limit of a control group and its ancestors. It overwrites `group`. */
static uint64_t lowest_limit(const char *mount, const char *tree, char *group, const char *name)
{
    uint64_t limit = UINT64_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        char path[PATH_MAX];
        *end = '\0';
        if (snprintf(path, sizeof path, "%s%s%s/%s", mount, tree, group, name) < (int)sizeof path)
            limit = lesser(limit, read_limit(path));
    }
    return limit;
}

uint64_t cgroup_memory(const char *membership, const char *mount)
{
    uint64_t limit = UINT64_MAX;
    FILE *file = fopen(membership, "re");
    if (!file)
        return limit;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *version_1 = strstr(line, ":memory:");
        if (strncmp(line, "0::", strlen("0::")) == 0)
            limit = lesser(limit, lowest_limit(mount, "", line + strlen("0::"), "memory.max"));
        else if (version_1)
            limit = lesser(limit, lowest_limit(mount, "/memory", version_1 + strlen(":memory:"),
                                               "memory.limit_in_bytes"));
    }
    fclose(file);
    return limit;
}

uint64_t machine_memory(void)
{
    return lesser((uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
                  cgroup_memory("/proc/self/cgroup", "/sys/fs/cgroup"));
}

uint64_t machine_address_space(void)
{
    struct rlimit limit;
    const bool limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : UINT64_MAX;
}
