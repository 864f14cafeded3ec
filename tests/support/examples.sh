# shellcheck shell=bash
# The worked examples of docs/scripting.md.

# run_example PART: runs the shell example that has PART in it, beside the patterns that it uses.
run_example() {
    mkdir -p patterns
    cp "$XG_SOURCE"/conf/patterns/*/{gosper-glider-gun,eater,glider}.rle patterns
    awk -v part="$1" '
        /^```sh$/ { inside = 1; text = ""; next }
        /^```$/ && inside { inside = 0; if (index(text, part)) printf "%s", text }
        inside { text = text $0 "\n" }' "$XG_SOURCE/docs/scripting.md" >example.sh
    [[ -s example.sh ]] || fail "no example has $1"
    timeout 120 bash -e -o pipefail example.sh
}
