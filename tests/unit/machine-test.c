/* The limits of a container, read from a copy of the kernel's files. */
#include "base/machine.h"
#include "support/fixture.h"

#include <unistd.h>

static void the_lowest_ancestor_sets_the_limit(void **state)
{
    assert_int_equal(chdir(((Fixture *)*state)->folder), 0);
    assert_true(cgroup_memory("groups", "unified") == UINT64_MAX);
    write_file("groups", "0::/slice/job\n");
    write_file("unified/slice/job/memory.max", "max\n");
    assert_true(cgroup_memory("groups", "unified") == UINT64_MAX);
    write_file("unified/slice/memory.max", "8589934592\n");
    assert_int_equal(cgroup_memory("groups", "unified"), UINT64_C(8589934592));
    write_file("unified/memory.max", "4096\n");
    assert_int_equal(cgroup_memory("groups", "unified"), 4096);
}

static void the_first_version_has_a_tree_for_memory(void **state)
{
    assert_int_equal(chdir(((Fixture *)*state)->folder), 0);
    write_file("old-groups", "5:cpu:/other\n4:memory:/hidden/job\n0::/\n");
    write_file("split/memory/memory.limit_in_bytes", "536870912\n");
    assert_int_equal(cgroup_memory("old-groups", "split"), 536870912);
}

static void a_quota_of_time_counts_as_processors(void **state)
{
    assert_int_equal(chdir(((Fixture *)*state)->folder), 0);
    write_file("timed-groups", "0::/pod/job\n");
    write_file("timed/pod/job/cpu.max", "max 100000\n");
    assert_true(cgroup_processors("timed-groups", "timed") == UINT64_MAX);
    write_file("timed/pod/cpu.max", "250000 100000\n");
    assert_int_equal(cgroup_processors("timed-groups", "timed"), 3);
    write_file("timed/cpu.max", "20000 100000\n");
    assert_int_equal(cgroup_processors("timed-groups", "timed"), 1);

    write_file("timed-groups", "3:cpuset:/other\n2:cpuacct,cpu:/job\n");
    write_file("timed/cpu/job/cpu.cfs_quota_us", "-1\n");
    write_file("timed/cpu/job/cpu.cfs_period_us", "50000\n");
    assert_true(cgroup_processors("timed-groups", "timed") == UINT64_MAX);
    write_file("timed/cpu/job/cpu.cfs_quota_us", "200000\n");
    assert_int_equal(cgroup_processors("timed-groups", "timed"), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_lowest_ancestor_sets_the_limit),
        FIXTURE_TEST(the_first_version_has_a_tree_for_memory),
        FIXTURE_TEST(a_quota_of_time_counts_as_processors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
