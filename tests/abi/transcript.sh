# shellcheck shell=bash
# Running a transcript: a file of command lines, each after "$ " and followed by what it printed.
# Lines that start with "## " are headings. Standard error is left out, since messages may change.

# cells ARGUMENT...: the summary, and a checksum of the cells that leaves out how they are wrapped.
cells() {
    xglider "$@" -o cells.rle && sed '/^[#x]/d' cells.rle | tr -d '\n' | cksum
}

# notes FILE: its name, author and comments.
notes() {
    xglider "$1" -o - --format rle | grep '^#[NOC] '
}

# status COMMAND...
status() {
    "$@" >/dev/null
    echo "status $?"
}

# replay TRANSCRIPT: the same transcript, as the xglider on the PATH gives it.
replay() {
    local line
    while IFS= read -r line; do
        case $line in
        '## '*) printf '%s\n' "$line" ;;
        '$ '*)
            printf '%s\n' "$line"
            (set +e && eval "${line#$ }") 2>/dev/null </dev/null || true
            ;;
        esac
    done <"$1"
}

# forgive OLD NEW: prints NEW without the two differences that a later release may have. A summary
# may have more fields at its end, and name another engine if the command line chose none.
forgive() {
    awk 'NR == FNR { old[FNR] = $0; next }
         /^\$ / { chosen = / (-e|--engine|-c|--config)[ =]/ }
         /^(generation=|\{"generation")/ {
             was = old[FNR]
             engine = "engine(=|\": ?\")[^ \"]*"
             if (!chosen && match(was, engine))
                 sub(engine, substr(was, RSTART, RLENGTH))
             start = was
             separator = sub(/\}$/, "", start) ? "," : " "
             if (index($0, start separator) == 1)
                 $0 = was
         }
         { print }' "$1" "$2"
}

# expect_transcript TRANSCRIPT
expect_transcript() {
    replay "$1" >replayed
    forgive "$1" replayed | diff -u "$1" - >&2
}
