#!/bin/bash
# An xlife file includes others, but only from its own folder, and within limits.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

make_parts() {
    mkdir -p lib/parts
    printf '#B row\r\n#P\r\n***\r\n#E\r\n#P\r\n*\r\n' >lib/shapes.life
    printf '#I ../shapes:row 0 0 1\n' >lib/parts/column.life
    printf '#P\n*\n' >outside.life
}

test_files_and_their_blocks_are_included() {
    make_parts
    printf '#I shapes.life -5 0\n#I parts/column 10 20\n' >lib/main.life
    expect_contains "$(xglider --batch lib/main.life)" 'population=4 box=-5,0,16,23 '
}

test_a_fault_names_both_files() {
    make_parts
    printf '#C\n#I shapes:row 0 0 0 1 30\n' >lib/parts/../late.life
    printf '#C\n#C\n#I late\n' >lib/main.life
    expect_failure 1 'lib/main.life:3: late.life:2: this include has a delay of 30' \
        xglider --batch lib/main.life
    printf '#I absent\n' >lib/main.life
    expect_failure 1 'main.life:1: the included file "absent" is not' xglider --batch lib/main.life
}

test_nothing_outside_the_folder_is_read() {
    make_parts
    ln -s ../outside.life lib/link.life
    local name
    # shellcheck disable=SC2088 # the tilde is xlife's
    for name in ../outside parts/../../outside "$PWD/outside" '~/outside' link ../absent; do
        echo "#I $name" >lib/main.life
        expect_failure 1 "outside the pattern's folder" xglider --batch lib/main.life
    done
    mkfifo lib/pipe.life
    echo '#I pipe' >lib/main.life
    expect_failure 1 'is not beside the pattern' xglider --batch lib/main.life
    expect_failure 1 'only a file has a folder' xglider --batch - <<<'#I outside'
}

test_includes_cannot_multiply_without_end() {
    local level
    echo '#I self' >self.life
    expect_failure 1 'nested over 32 deep' xglider --batch self.life
    {
        echo '#I :0'
        for level in {0..29}; do
            printf '#B %d\n#I :%d\n#I :%d\n#E\n' "$level" $((level + 1)) $((level + 1))
        done
        printf '#B 30\n#P\n*\n#E\n'
    } >doubling.life
    expect_failure 1 'the limit' xglider --batch doubling.life
}

run_tests
