#!/usr/bin/env bash
# Writing a plugin as the manual says: installed headers, xglider.pc and the examples.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

readonly MANUAL=$XG_SOURCE/docs/plugins.md

# Installs the kit under ./root, where pkg-config then looks.
install_kit() {
    need pkg-config cc
    MAKEFLAGS='' make -s -C "$XG_BUILD" DESTDIR="$PWD/root" install-pkgincludeHEADERS \
        install-pkgconfigDATA install-dist_examplesDATA >/dev/null
    PKG_CONFIG_LIBDIR=$(dirname "$(find "$PWD/root" -name xglider.pc)")
    examples=$PWD/root$(sed -n 's/^examplesdir=//p' "$PKG_CONFIG_LIBDIR/xglider.pc")
    export PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR=$PWD/root PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1
    unset PKG_CONFIG_PATH
}

# build_examples FOLDER FLAG...
build_examples() {
    local source
    for source in "$1"/*.c; do
        cc -shared -fPIC -Wall -Wextra -Wconversion -Werror "${@:2}" "$source" \
            -o "$(basename "$source" .c).so"
    done
}

# soup OPTION...: the summary after a run.
soup() {
    xglider --batch --plugin-dir . --random 40x30 --seed 5 -g 25 "$@"
}

expect_examples_to_work() {
    local life
    life=$(field population "$(soup -o life.rle)")
    soup -r HighLife -o highlife.cells >/dev/null 2>&1
    expect_contains "$(soup -r myrule -o mine.cells 2>/dev/null)" ' rule=MyRule '
    cmp <(grep -v '^!' mine.cells) <(grep -v '^!' highlife.cells)

    expect_contains "$(soup -r Rainbow5 -o rainbow.rle)" " population=$life "
    grep -v '^[#x]' rainbow.rle | grep -c E >/dev/null
    echo 'plugins = { rainbow = { hues = 7; }; };' >hues.conf
    expect_contains "$(soup -r Rainbow -c hues.conf)" ' rule=Rainbow7 '

    expect_contains "$(soup -e array -o array.rle)" ' engine=array'
    cmp array.rle life.rle

    printf '%s\n' '#CXRLE Pos=-1,-1' 'x = 3, y = 3' 'bo$' '2bo$' '3o!' >glider.rle
    xglider --batch --plugin-dir . glider.rle -o glider.axy -o glider.pbm --region=-1,-1,3,3 \
        --cell-size 1 --no-caption --no-grid >/dev/null
    expect_equal "$(xargs <glider.axy)" 'A_0_-1 A_1_0 A_-1_1 A_0_1 A_1_1'
    expect_contains "$(xglider --batch --plugin-dir . glider.axy)" 'population=5 box=-1,-1,3,3'
    cmp glider.pbm <(printf 'P4\n3 3\n\x40\x20\xe0')
}

test_the_manuals_code_builds_and_runs() {
    local name
    install_kit
    # Each block of C is saved under the name in its first line.
    awk '/^```/ { file = ""; is_c = /```c$/; next }
         is_c && !file { file = $2; sub(/:$/, "", file) }
         file { print >file }' "$MANUAL"
    for name in myrule cyclic wildfire vote peak; do
        cmp "$name.c" "$examples/$name.c"
    done
    awk '/^```/ { is_shell = /```sh$/; next } is_shell' "$MANUAL" >commands
    bash -e -o pipefail commands >output
    expect_contains "$(<output)" 'MyRule passes.'
    expect_contains "$(<output)" ' rule=MyRule '
    expect_contains "$(<output)" 'generation=4 population=8 box=2,0,8,1 rule=Forest3'
}

test_the_manual_names_every_part_of_the_abi() {
    local name
    grep -ohP '\(\*\K[a-z_]+|#define \KXG_(FORMAT|MATCH|ENGINE|EXPORTER|COMMAND|NEEDS)_\w+' \
        "$XG_SOURCE"/include/xglider/*.h >names
    while read -r name; do
        grep -q "\`$name\`" "$XG_SOURCE/docs/plugin-reference.md" || fail "the reference lacks $name"
    done <names
}

test_installed_examples_pass_and_work() {
    local flags plugin
    install_kit
    expect_contains "$(pkg-config --variable=plugindir xglider)" /xglider/plugins
    read -ra flags <<<"$(pkg-config --cflags xglider)"
    build_examples "$examples" -std=c99 -pedantic "${flags[@]}"
    for plugin in *.so; do
        XGLIDER_CHECK_SECONDS=200 xglider --check-plugin "./$plugin" >report || fail "$(<report)"
    done
    expect_examples_to_work
}

test_each_header_stands_alone_in_c99_and_cxx() {
    local header
    need c++
    for header in "$XG_SOURCE"/include/xglider/*.h; do
        set -- -pedantic -Wall -Wextra -Werror -fsyntax-only -I "$XG_SOURCE/include" "$header"
        cc -std=c99 -x c "$@"
        c++ -std=c++11 -x c++ "$@"
    done
    cc -std=c++20 -x c++ -shared -fPIC -I "$XG_SOURCE/include" \
        "$XG_SOURCE/plugins/examples/myrule.c" -o myrule.so
    expect_contains "$(soup -r MyRule)" ' rule=MyRule '
}

run_tests
