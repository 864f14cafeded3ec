#!/usr/bin/env bash
# The safe write routine, as seen through pattern files.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

soup() {
    xglider --random 300 --seed 1 "$@"
}

test_standard_output_holds_the_pattern_alone() {
    soup -o file.rle
    soup -o - >piped.rle 2>summary
    cmp file.rle piped.rle
    expect_contains "$(<summary)" generation=0
    echo first >appended
    soup -o /dev/stdout --format rle >>appended
    cmp appended <(echo first && cat file.rle)
}

test_a_named_descriptor_keeps_its_place() {
    soup -o file.rle
    { soup -o /dev/stderr -o /dev/fd/3 --format rle && echo last >&2 && echo last >&3; } 2>two 3>three
    cmp two <(cat file.rle && echo last)
    cmp two three
}

test_a_file_that_fails_does_not_cost_the_others() {
    local status=0
    soup -r 345/2/4 -g 3 -o a.cells -o b.rle -o c.lif -o d.mc 2>errors || status=$?
    expect_equal "$status $(echo *)" "1 b.rle d.mc errors"
    expect_equal "$(cut -d : -f 2 errors | xargs)" "a.cells c.lif"
}

# The rows of the longer run fill the buffer, so they fail in mid-run.
test_statistics_that_fail_do_not_cost_the_pattern() {
    for count in 10 6000; do
        expect_failure 1 "/dev/full: cannot write" xglider xq4_153 -g "$count" --stats /dev/full -o ok.rle
        xglider xq4_153 -g "$count" -o plain.rle
        cmp ok.rle plain.rle
    done
    expect_failure 1 "No space left" xglider xq4_153 -g 1e15 --stats /dev/full
}

test_gzip() {
    soup -o plain.rle -o packed.RLE.gz
    cmp plain.rle <(gzip -dc packed.RLE.gz)
}

test_links_are_followed_and_modes_kept() {
    mkdir real
    echo old >real/target.rle
    chmod 640 real/target.rle
    ln -s real/target.rle link.rle
    ln -s real/new.rle dangling.rle
    soup -o link.rle -o dangling.rle -o plain.rle
    [[ -L link.rle && -L dangling.rle ]]
    cmp real/target.rle plain.rle
    cmp real/new.rle plain.rle
    expect_equal "$(stat -c %a real/target.rle)" 640
}

test_a_new_file_obeys_the_umask() {
    umask 027
    soup -o new.rle
    expect_equal "$(stat -c %a new.rle)" 640
}

test_a_named_pipe_stays_one() {
    mkfifo pipe.rle
    cat pipe.rle >received &
    soup -o pipe.rle -o plain.rle
    wait $!
    [[ -p pipe.rle ]]
    cmp received plain.rle
}

test_a_failed_write_keeps_the_old_file() {
    echo precious >out.rle
    (
        ulimit -f 4
        expect_failure 1 "out.rle: cannot write: File too large" soup -o out.rle
    )
    expect_equal "$(<out.rle)" precious
    expect_equal "$(ls -A)" out.rle
    expect_failure 1 "No space left" soup -o /dev/full --format rle
}

test_a_file_system_without_nameless_files() {
    compile_plugin ../old.so <<'EOF_C'
#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>
int open_as_on_nfs(const char *path, int flags, unsigned mode) __asm__("open");
int open_as_on_nfs(const char *path, int flags, unsigned mode)
{
    if ((flags & O_TMPFILE) != O_TMPFILE)
        return (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
    return write(3, "refused\n", 8) < 0 ? -2 : -1;
}
EOF_C
    soup -o ../plain.rle
    export LD_PRELOAD=$PWD/../old.so
    exec 3>../calls
    test_a_failed_write_keeps_the_old_file
    soup -o out.rle
    cmp out.rle ../plain.rle
    expect_equal "$(ls -A)" out.rle
    expect_contains "$(<../calls)" refused
}

test_impossible_places_are_refused_before_the_run() {
    ln -s loop.rle loop.rle
    mkdir folder.rle
    local endless=(-e hashset -g 1e15)
    expect_failure 1 "there is no folder absent" soup "${endless[@]}" -o absent/out.rle
    expect_failure 1 "there is no folder absent" xglider unread.rle --stats absent/out.csv
    expect_failure 1 "loop.rle: cannot write" soup "${endless[@]}" -o loop.rle
    expect_failure 1 "folder.rle: cannot write" soup "${endless[@]}" -o folder.rle
}

run_tests
