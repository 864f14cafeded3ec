/* The memory limit of a container, read from a copy of the kernel's files. */
#include "host/machine.h"
#include "support/fixture.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void put(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void make_folder(const char *path)
{
    assert_int_equal(mkdir(path, 0700), 0);
}

static void the_lowest_ancestor_sets_the_limit(void **state)
{
    assert_int_equal(chdir(((Fixture *)*state)->folder), 0);
    make_folder("unified");
    make_folder("unified/slice");
    make_folder("unified/slice/job");
    assert_true(cgroup_memory("groups", "unified") == UINT64_MAX);
    put("groups", "0::/slice/job\n");
    put("unified/slice/job/memory.max", "max\n");
    assert_true(cgroup_memory("groups", "unified") == UINT64_MAX);
    put("unified/slice/memory.max", "8589934592\n");
    assert_int_equal(cgroup_memory("groups", "unified"), UINT64_C(8589934592));
    put("unified/memory.max", "4096\n");
    assert_int_equal(cgroup_memory("groups", "unified"), 4096);
}

static void the_first_version_has_a_tree_for_memory(void **state)
{
    assert_int_equal(chdir(((Fixture *)*state)->folder), 0);
    make_folder("split");
    make_folder("split/memory");
    put("old-groups", "5:cpu:/other\n4:memory:/hidden/job\n0::/\n");
    put("split/memory/memory.limit_in_bytes", "536870912\n");
    assert_int_equal(cgroup_memory("old-groups", "split"), 536870912);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_lowest_ancestor_sets_the_limit),
        FIXTURE_TEST(the_first_version_has_a_tree_for_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
