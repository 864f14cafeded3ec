#!/usr/bin/env bash
# Where plugins are found, and what is said of those that cannot be used.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

# rule_plugin FILE NAME [LAST_LINE]: a rule under which nothing changes.
rule_plugin() {
    compile_plugin "$1" <<EOF_C
#include <xglider/rule.h>
static uint8_t next(const void *self, const uint8_t cells[9]) { return cells[4]; }
static const XgRulePlugin plugin = {.name = "$2", .description = "in $1", .next = next};
${3:-XG_REGISTER_RULE(plugin);}
EOF_C
}

# reported FILE MESSAGE: and the run goes on.
reported() {
    expect_failure 0 "xglider: $1: cannot load this plugin: $2" xglider --batch -g 1 --plugin "$1"
}

test_the_list_has_kind_name_path_and_description() {
    rule_plugin mine.so Mine
    expect_contains "$(xglider --list-plugins --plugin mine.so)" $'rule\tMine\t./mine.so\tin mine.so'
    expect_contains "$(xglider --list-plugins --json --plugin mine.so)" \
        '{"kind":"rule","name":"Mine","path":"./mine.so","description":"in mine.so"}'
}

test_every_source_of_plugins() {
    rule_plugin .local/share/xglider/plugins/a.so Data
    rule_plugin settings/near/b.so Folder
    rule_plugin c.so File
    rule_plugin given/d.so Given
    echo 'plugin_dirs = ["near"]; plugin_files = ["~/c.so"];' >settings/my.conf
    local rule
    for rule in Data Folder File Given; do
        expect_contains "$(xglider --batch -c settings/my.conf --plugin-dir given -r "$rule")" \
            "rule=$rule "
    done
}

test_the_working_folder_is_never_searched() {
    rule_plugin here.so Here
    mkdir -p plugins xglider/plugins
    cp here.so plugins
    cp here.so xglider/plugins
    XDG_DATA_HOME=. expect_failure 1 "unknown rule" xglider --batch -r Here
}

test_broken_files_are_named_and_the_rest_go_on() {
    reported absent.so "No such file"
    echo text >text.so
    reported text.so "it is not a shared object"
    rule_plugin whole.so Whole
    head -c 1000 whole.so >half.so
    reported half.so "the file is cut short"
    echo 'int nothing;' | compile_plugin library.so
    reported library.so "it is not an xglider plugin"
    rule_plugin needy.so Needy 'extern int absent(void); int call(void) { return absent(); }'
    reported needy.so "undefined symbol: absent"
    rule_plugin nameless.so "two words"
    reported nameless.so "its rule descriptor needs a name"
    expect_failure 0 "absent: cannot read this plugin folder" xglider --batch --plugin-dir absent
}

test_a_plugin_from_the_future_is_refused() {
    rule_plugin new.so New \
        'const XgEntry xglider_plugin = {XG_ABI_VERSION + 1, XG_KIND_RULE, sizeof plugin, &plugin};'
    reported new.so "it needs a newer xglider"
}

test_members_beyond_a_descriptors_size_read_as_zero() {
    rule_plugin old.so Old '
static const XgRulePlugin shorter = {.name = "Old", .next = next, .open = (void *)8};
const XgEntry xglider_plugin = {1, XG_KIND_RULE, offsetof(XgRulePlugin, open), &shorter};'
    expect_contains "$(xglider --batch -g 1 --plugin old.so -r Old)" "rule=Old "
}

test_the_first_of_two_with_one_name_wins() {
    rule_plugin first.so Twin
    rule_plugin second.so Twin
    xglider --list-plugins --plugin first.so --plugin second.so --plugin ./first.so >list 2>errors
    expect_equal "$(grep Twin list | cut -f 3)" ./first.so
    expect_equal "$(<errors)" \
        "xglider: ./second.so: skipping a duplicate of the rule Twin, already loaded from ./first.so"
}

test_without_a_plugin_only_its_feature_goes() {
    mkdir -p tree/plugins
    cp "$XG_BUILD/xglider" tree
    cp "$XG_BUILD"/plugins/{hashset,lifelike,life1}.so tree/plugins
    echo /nowhere >tree/xglider-uninstalled
    expect_contains "$(tree/xglider --random 9 -g 5 -o out.lif)" "engine=hashset"
    expect_failure 2 "the choices are .lif" tree/xglider -o out.rle
}

run_tests
