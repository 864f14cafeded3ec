#!/bin/bash
# Colours and shades in exported pictures, as ImageMagick sees them, and SVG as librsvg draws it.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

GUN=$XG_SOURCE/conf/patterns/guns/gosper-glider-gun.rle
BARE=(--no-caption --no-grid)

batch() {
    need "$XG_BUILD/plugins/png.so" convert compare
    xglider --batch "$@" >summary
}

# colors IMAGE: RRGGBB for each pixel, row by row.
colors() {
    convert "$1" -depth 8 rgb:- | od -An -v -tx1 -w3 | tr -d ' '
}

# make_rule STATES [STATEMENTS]: builds the rule Still, whose open runs those statements, and
# writes row.rle with one cell of each live state.
make_rule() {
    compile_plugin still.so <<EOF
#include <string.h>
#include <xglider/rule.h>
static uint8_t next(const void *self, const uint8_t cells[9]) { return cells[4]; }
static XgStatus open(XgHost *host, const char *text, XgRuleInfo *rule) {
    if (strcmp(text, "Still") != 0) return XG_DECLINED;
    strcpy(rule->name, "Still");
    rule->states = $1;
    ${2:-}
    return XG_OK;
}
static const XgRulePlugin plugin = {.name = "still", .next = next, .open = open};
XG_REGISTER_RULE(plugin);
EOF
    awk -v states="$1" 'BEGIN {
        printf "x = %d, y = 1, rule = Still\n", states - 1
        for (s = 0; s < states - 1; s++)
            printf "%s%c", s < 24 ? "" : sprintf("%c", 111 + int(s / 24)), 65 + s % 24
        print "!" }' >row.rle
}

# state_colors STATES THEME: those of states 0 and up, on one line.
state_colors() {
    batch --plugin ./still.so row.rle --region "-1,0,$1,1" --cell-size 1 "${BARE[@]}" \
        --theme "$2" -o row.png
    colors row.png | xargs
}

test_default_colours_differ_in_every_theme() {
    local states theme
    for states in 3 9 10 40 240; do
        make_rule $states
        for theme in light dark colorblind; do
            expect_equal "$(state_colors $states $theme | xargs -n 1 | sort -u | wc -l)" $states
        done
    done
}

test_light_colours_and_fades_are_honoured() {
    make_rule 6 'rule->colors[1] = 0x40ff40; rule->light_colors[1] = 0x006000;
        rule->colors[2] = rule->colors[4] = XG_THEME_FADE; rule->colors[3] = 0x0080ff;'
    # The fades are 5/8 and all of the way from the theme's cell to its aged.
    expect_contains "$(state_colors 6 light)" 'fdfcf8 006000 692d61 0080ff 2b3a8c '
    expect_contains "$(state_colors 6 dark)" '14161a 40ff40 af8ac0 0080ff 7f9cff '
}

test_a_colour_like_the_background_is_made_readable() {
    local theme contrast
    make_rule 4 'rule->colors[1] = 0xffffff; rule->colors[2] = 0x000030; rule->colors[3] = 0xffffa0;'
    for theme in light dark; do
        state_colors 4 $theme >/dev/null
        for contrast in $(convert row.png -colorspace gray -format \
            '%[fx:round(100*abs(p{1,0}-p))] %[fx:round(100*abs(p{2,0}-p))] %[fx:round(100*abs(p{3,0}-p))]' \
            info:); do
            ((contrast >= 20)) || fail "a contrast of $contrast% in the $theme theme"
        done
    done
}

test_a_zoomed_out_picture_keeps_the_states_colours() {
    make_rule 4 'rule->colors[1] = 0x0000c0; rule->colors[2] = 0xc00000; rule->colors[3] = 0x006000;'
    printf 'x = 4000, y = 1, rule = Still\n1000C1000B1000.1000A!\n' >line.rle
    batch --plugin ./still.so line.rle --region 0,0,4000,2 "${BARE[@]}" -o line.png
    expect_equal "$(colors line.png | uniq -c | xargs)" '500 006000 500 c00000 500 fdfcf8 500 0000c0'
}

# mean_green DENSITY: of a soup at 1:4, in percent. The background has 99, and a cell 9.
mean_green() {
    batch --random 5000x200 --density "$1" --seed 1 --region -2500,-100,5000,200 "${BARE[@]}" \
        -o soup.gif
    expect_equal "$(identify -format %wx%h soup.gif)" 1250x50
    convert soup.gif -format '%[fx:round(100*mean.g)]' info:
}

test_a_zoomed_out_soup_shows_its_density() {
    local thin thick
    thin=$(mean_green 0.2)
    thick=$(mean_green 0.5)
    ((thin > 45 && thick < thin - 20)) || fail "20% gives $thin, and 50% gives $thick"
}

# expect_svg_like_png ARGUMENT...
expect_svg_like_png() {
    need rsvg-convert
    batch "$@" -o a.svg -o a.png
    rsvg-convert a.svg -o drawn.png
    cmp <(convert drawn.png -depth 8 rgb:-) <(convert a.png -depth 8 rgb:-)
}

test_an_svg_draws_the_same_pixels_as_a_png() {
    expect_svg_like_png "$GUN" -g 100 --cell-size 6
    expect_svg_like_png --random 40x30 --seed 1 -r 345/2/4:T40,30 -g 9 --theme dark --cell-size 5
    expect_svg_like_png --random 300x200 --seed 2 --cell-size 1
    expect_svg_like_png --random 4x4 --density 1 --region 0,0,2,2 --cell-size 3 "${BARE[@]}"
    expect_svg_like_png --random 4x4 --density 0 --region 0,0,1,1 --cell-size 1 "${BARE[@]}"
}

test_an_svg_has_one_rectangle_for_a_block_or_a_grid_line() {
    batch xs4_33 --region -9,-9,20,20 --cell-size 30 "${BARE[@]}" -o block.svg
    expect_contains "$(<block.svg)" '<path fill="#d01818" d="m270 270h60v60h-60z"/>'
    batch --random 1x1 --density 0 --region 0,0,100,50 --cell-size 10 --no-caption -o grid.svg
    expect_equal "$(grep -o 'z' grid.svg | wc -l)" 150
}

run_tests
