/* How much of the machine this process may use. */
#ifndef CORE_BASE_MACHINE_H
#define CORE_BASE_MACHINE_H

#include <stdint.h>

/* At least 1. In a container, no more than its quota can keep busy. */
int64_t machine_processors(void);
/* In bytes: the physical memory, or less in a container. */
uint64_t machine_memory(void);
/* In bytes; UINT64_MAX if there is no limit. */
uint64_t machine_address_space(void);

/* The lowest memory limit of the control groups that `membership` lists, in the form of
 * /proc/self/cgroup, and of their ancestors under `mount`. UINT64_MAX if there is none. */
uint64_t cgroup_memory(const char *membership, const char *mount);
/* Likewise the lowest quota of processor time, in processors, rounded up. */
uint64_t cgroup_processors(const char *membership, const char *mount);

#endif
