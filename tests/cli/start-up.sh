#!/usr/bin/env bash
# Shipped plugins are loaded on demand, and a manifest that is wrong costs only time.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

copy_build() {
    mkdir -p tree/plugins
    cp "$XG_BUILD/xglider" tree
    cp "$XG_BUILD"/plugins/{*.so,manifest} tree/plugins
    echo "$XG_SOURCE" >tree/xglider-uninstalled
    printf '%s\n' 'x = 3, y = 3' 'bo$' '2bo$' '3o!' >glider.rle
}

# loaded ARGUMENT...: the plugins that a batch run loads, engines aside.
loaded() {
    local engines
    engines=$(awk -F '\t' '$2 == "engine" { print $3 }' tree/plugins/manifest)
    LD_DEBUG=libs tree/xglider --batch "$@" 2>&1 >/dev/null |
        sed -n 's|.*calling init: .*/plugins/\(.*\)\.so$|\1|p' | grep -vxF "$engines" | sort | xargs
}

test_a_run_loads_what_it_uses() {
    copy_build
    strip tree/plugins/rle.so
    expect_equal "$(loaded glider.rle -g 4)" 'lifelike rle'
    expect_equal "$(loaded glider.rle -o out.mc)" 'lifelike macrocell rle'
    expect_equal "$(loaded glider.rle --identify)" 'identify lifelike rle'
}

test_a_file_that_is_added_or_replaced_works() {
    copy_build
    compile_plugin tree/plugins/added.so <"$XG_SOURCE/plugins/examples/myrule.c"
    compile_plugin tree/plugins/plaintext.so <"$XG_SOURCE/plugins/examples/axy.c"
    touch -r tree/plugins/rle.so tree/plugins/plaintext.so
    expect_contains "$(tree/xglider glider.rle -r MyRule -o out.axy 2>&1)" rule=MyRule
    expect_failure 2 "no plugin writes" tree/xglider glider.rle -o out.cells
    rm tree/plugins/macrocell.so
    expect_failure 2 "no plugin writes" tree/xglider glider.rle -o out.mc
    truncate -s 2000 tree/plugins/life1.so
    expect_failure 0 "life1.so: cannot load this plugin" tree/xglider --batch glider.rle
}

test_a_damaged_manifest_changes_nothing() {
    copy_build
    local size expected
    expected=$(tree/xglider glider.rle -g 4 -e hashset -o out.mc)
    for size in 1500 700 100 30 0; do
        truncate -s "$size" tree/plugins/manifest
        expect_equal "$(tree/xglider glider.rle -g 4 -e hashset -o out.mc 2>&1)" "$expected"
    done
}

# The manifest lets the host pass over earlier plugins, so none of them may want the same text.
test_each_listed_rule_opens_as_it_would_without_the_manifest() {
    copy_build
    local rule rules
    read -ra rules <<<"$(awk -F '\t' '$2 == "rule" { printf "%s", $6 }' tree/plugins/manifest)"
    ((${#rules[@]} > 10))
    for rule in "${rules[@]}"; do
        printf 'x = 1, y = 1, rule = %s\no!\n' "$rule" >one.rle
        tree/xglider --batch one.rle -e hashset >>listed 2>&1
    done
    rm tree/plugins/manifest
    for rule in "${rules[@]}"; do
        printf 'x = 1, y = 1, rule = %s\no!\n' "$rule" >one.rle
        tree/xglider --batch one.rle -e hashset >>unlisted 2>&1
    done
    diff listed unlisted
}

run_tests
