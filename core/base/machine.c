#include "base/machine.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* The numbers that a control group's file begins with. A missing one, "max" and -1 read as 0. */
static void read_numbers(const char *folder, const char *name, uint64_t numbers[2])
{
    char path[PATH_MAX];
    char text[64] = "";
    const bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path;
    FILE *file = fits ? fopen(path, "re") : NULL;
    const bool positive = file && fgets(text, sizeof text, file) && text[0] != '-';
    if (file)
        fclose(file);
    char *rest = text;
    for (int i = 0; i < 2; i++)
        numbers[i] = positive ? strtoull(rest, &rest, 10) : 0;
}

/* One group's own limit, or 0 for none. */
typedef uint64_t (*LimitReader)(const char *folder, bool version_1);

static uint64_t read_memory(const char *folder, bool version_1)
{
    uint64_t bytes[2];
    read_numbers(folder, version_1 ? "memory.limit_in_bytes" : "memory.max", bytes);
    return bytes[0];
}

/* The quota is so much processor time in each period. */
static uint64_t read_processors(const char *folder, bool version_1)
{
    uint64_t times[3] = {0};
    read_numbers(folder, version_1 ? "cpu.cfs_quota_us" : "cpu.max", times);
    if (version_1 && times[0] != 0)
        read_numbers(folder, "cpu.cfs_period_us", times + 1);
    return times[0] != 0 && times[1] != 0 ? (times[0] - 1) / times[1] + 1 : 0;
}

/* The lowest limit of a control group and its ancestors. It overwrites `group`. */
static uint64_t lowest_limit(const char *mount, const char *tree, char *group, LimitReader read)
{
    uint64_t lowest = UINT64_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        char folder[PATH_MAX];
        *end = '\0';
        if (snprintf(folder, sizeof folder, "%s/%s%s", mount, tree, group) >= (int)sizeof folder)
            continue;
        const uint64_t limit = read(folder, tree[0] != '\0');
        lowest = limit != 0 ? lesser(lowest, limit) : lowest;
    }
    return lowest;
}

static bool lists_controller(char *controllers, const char *wanted)
{
    while (controllers)
        if (strcmp(strsep(&controllers, ","), wanted) == 0)
            return true;
    return false;
}

/* Each line is NUMBER:CONTROLLERS:GROUP. Version 2 names no controllers, and has one tree. */
static uint64_t cgroup_limit(const char *membership, const char *mount, const char *controller,
                             LimitReader read)
{
    uint64_t limit = UINT64_MAX;
    FILE *file = fopen(membership, "re");
    if (!file)
        return limit;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        const bool version_1 = group && controllers[0];
        if (group && (!version_1 || lists_controller(controllers, controller)))
            limit = lesser(limit, lowest_limit(mount, version_1 ? controller : "", group, read));
    }
    fclose(file);
    return limit;
}

uint64_t cgroup_memory(const char *membership, const char *mount)
{
    return cgroup_limit(membership, mount, "memory", read_memory);
}

uint64_t cgroup_processors(const char *membership, const char *mount)
{
    return cgroup_limit(membership, mount, "cpu", read_processors);
}

int64_t machine_processors(void)
{
    cpu_set_t set;
    const long count = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set)
                                                                   : sysconf(_SC_NPROCESSORS_ONLN);
    if (count <= 1)
        return 1;
    return (int64_t)lesser((uint64_t)count,
                           cgroup_processors("/proc/self/cgroup", "/sys/fs/cgroup"));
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
