#!/bin/bash
# Files as people really have them give the same pattern as the clean file.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

readonly SAMPLES=$XG_SOURCE/tests/fuzz/inputs

# All that a file holds, notes included.
contents() {
    xglider --batch "$1" --format macrocell -o contents.mc >/dev/null 2>warnings ||
        fail "$(<warnings)"
    grep -v "${DROPPED:-^$}" contents.mc
}

# same_after FILTER...: the filter changes nothing in a sample of any format.
same_after() {
    local sample changed
    declare -gA clean
    for sample in rle/gun.rle rle/states.rle rle/headerless.rle macrocell/blocks.mc \
        plaintext/spaceship.cells plaintext/bare.cells life1/blocks.lif life1/list.lif \
        mcell/ship.mcl xlife/blocks.life ${WITH_APGCODE:+apgcode/shuttle.txt}; do
        "$@" <"$SAMPLES/$sample" >changed.png
        cmp -s changed.png "$SAMPLES/$sample" && [[ $sample == rle/gun.rle ]] &&
            fail "$* changes nothing"
        [[ -v clean[$sample] ]] || clean[$sample]=$(contents "$SAMPLES/$sample")
        changed=$(contents changed.png)
        expect_equal "$sample after $*: $changed" "$sample after $*: ${clean[$sample]}"
    done
}

# between BEFORE AFTER
between() {
    printf '%b%s%b' "$1" "$(cat)" "$2"
}

# encoded ENCODING [MARK]
encoded() {
    { printf '%b' "${2:-}" && sed 's/$/\r/'; } | iconv -f UTF-8 -t "$1"
}

test_line_ends() {
    local WITH_APGCODE=1
    same_after sed 's/$/\r/'
    same_after tr '\n' '\r'
    same_after sed 's/$/\r\r/'
    same_after sed '2~2s/$/\r/'
    same_after between '' ''
    same_after between '\n \n' '\n\n\x1a'
    same_after sed 's/$/ \t/'
}

unmarked_with_no_break_spaces() {
    sed 's/^/\xc2\xa0/' | encoded UTF-16BE
}

test_encodings() {
    local WITH_APGCODE=1
    same_after encoded UTF-8 '\xef\xbb\xbf'
    same_after encoded UTF-16LE '\xef\xbb\xbf'
    same_after encoded UTF-16BE '\xef\xbb\xbf'
    same_after encoded UTF-16LE
    same_after unmarked_with_no_break_spaces
    same_after encoded UTF-32LE '\xef\xbb\xbf'
}

test_indentation() {
    local WITH_APGCODE=1
    same_after sed 's/^/    /'
    same_after sed 's/^/\t/'
    same_after sed 's/^/  /; s/ /\xc2\xa0/g'
    same_after env LC_ALL=C sed 's/^/ /; s/ /\xa0/g'
}

quoted_in_a_reply() {
    sed 's/^/> /' | between 'Hello,\n\nOn Monday, you wrote:\n' '\n\nIt works!\n-- \nMe\n'
}

test_mail_quoting() {
    local WITH_APGCODE=1
    same_after sed 's/^/> /'
    same_after sed 's/^/>> > /'
    same_after sed '1!s/^/> /'
    same_after quoted_in_a_reply
}

fenced_in_a_reply() {
    between '~~~\n' '\n~~~' | quoted_in_a_reply
}

# shellcheck disable=SC2016 # the backticks are Markdown's
test_forum_tags_and_fences() {
    local WITH_APGCODE=1
    same_after between '[code]' '[/code]'
    same_after between 'I found this:\n[CODE=rle]\n' '\n[/CODE] Is it new?\n'
    same_after between '# Notes\n\n```rle\n' '\n```\n\nMore notes.\n'
    same_after between '```sh\nmake install\n```\nThen open:\n```\n' '```'
    same_after between '```\nLook:\n[code]' '[/code]\n```\n'
    same_after fenced_in_a_reply
}

test_titles_and_trailing_text() {
    local WITH_APGCODE=1
    same_after between 'My pattern\n\n' '\n'
    # After RLE's ! these are comments.
    local DROPPED='^#C \(Best wishes,\|Me\)$'
    same_after between 'Subject: a find\nDate: 1 May\n' '\n\nBest wishes,\nMe\n'
}

test_words_on_the_headers_line() {
    local header='x = 3, y = 3, rule = B36/S23' line
    for line in "Code: Select all $header" "\"$header" "$header glider" "$header, my own find"; do
        expect_contains "$(xglider --batch - <<<"$line"$'\nbo$2bo$3o!')" \
            'population=5 box=0,0,3,3 rule=B36/S23 '
    done
}

test_words_below_unclosed_cells_are_not_cells() {
    local word
    for word in 'wow!' 'oops' ' sorry!' 'you too'; do
        expect_failure 1 'standard input:4: unexpected' \
            xglider --batch - <<<$'x = 3, y = 3\nbo$2bo$3o\n\n'"$word"
    done
    expect_contains "$(xglider --batch - <<<$'x = 3, y = 3\nbw$2bw$\nxyx!')" 'population=5 '
}

test_an_apgcode_as_a_title_yields_to_the_cells() {
    expect_contains "$(xglider --batch - <<<$'xs4_33\n.O.\n..O\nOOO')" 'population=5 '
    expect_failure 1 'not a pattern' xglider --batch - <<<$'xp15_4r4z\n4r4'
}

test_a_warning_names_the_file_once() {
    printf '#Life 1.06\n0 0\nBest wishes\n' >signed.lif
    xglider --batch signed.lif >/dev/null 2>warnings
    expect_equal "$(<warnings)" 'xglider: signed.lif: line 3: ignoring the text after the pattern'
}

two_members() {
    local text
    text=$(cat)
    printf %s "${text:0:9}" | gzip
    gzip <<<"${text:9}"
}

test_gzip() {
    local WITH_APGCODE=1
    same_after gzip
    same_after two_members
}

test_standard_input() {
    local sample piped
    for sample in "$SAMPLES"/{rle/gun.rle,macrocell/blocks.mc,mcell/ship.mcl,apgcode/shuttle.txt}; do
        piped=$(gzip <"$sample" | contents -)
        expect_equal "$piped" "$(contents "$sample")"
    done
    expect_failure 1 'standard input:2: ' xglider --batch - <<<$'x = 1, y = 1\n?'
}

test_very_long_lines() {
    {
        printf '#C %02000000d\nx = 1, y = 1\n' 0
        printf '%0300000d!' 0 | sed 's/0/2ob/g'
    } >long.rle
    expect_contains "$(xglider --batch long.rle)" 'population=600000 box=0,0,899999,1 '
}

test_latin1_comments_become_utf8() {
    printf '#O Andr\xe9 \x93Z\x94\nx = 1, y = 1\no!' >latin1.rle
    expect_contains "$(contents latin1.rle)" '#O André “Z”'
}

test_an_apgcode_stands_for_a_file() {
    expect_contains "$(xglider --batch xq4_153 -g 4)" 'population=5 box=1,-1,3,3 '
    echo 'o!' >xq4_153
    expect_contains "$(xglider --batch xq4_153)" 'population=1 '
    expect_failure 1 'xs4_33.rle: No such file' xglider --batch xs4_33.rle
    expect_failure 1 'ooo: No such file' xglider --batch ooo
}

test_other_files_are_refused() {
    expect_failure 1 'not a pattern: it is binary data' xglider --batch "$XG_BUILD/xglider"
    expect_failure 1 'not a pattern' xglider --batch "$XG_SOURCE/configure.ac"
    expect_failure 1 'not a pattern' xglider --batch "$XG_SOURCE/core/main.c"
    expect_failure 1 '.: Is a directory' xglider --batch .
}

test_the_config_file_is_read_alike() {
    local filter
    for filter in 'encoded UTF-16LE \xef\xbb\xbf' 'encoded UTF-8 \xef\xbb\xbf' 'tr \n \r' \
        'sed s/\x20/\xc2\xa0/g' 'iconv -f UTF-8 -t ISO-8859-1'; do
        $filter <<<$'# Café\nrule = "B36/S23";' >changed.conf
        xglider --check-config -c changed.conf >/dev/null
        expect_contains "$(xglider --batch -c changed.conf --random 4x4 --seed 1)" rule=B36/S23
    done
}

run_tests
