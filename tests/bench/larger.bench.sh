#!/bin/bash
# Larger than Life against bgolly: whole processes, loading included, on the same soup.
# shellcheck source=tests/bench/bench.sh
source "$XG_SOURCE/tests/bench/bench.sh"

command -v bgolly >/dev/null || die "bgolly is missing: install the package golly"

# race SIDE RULE GENERATIONS [TARGET]
race() {
    local side=$1 rule=$2 generations=$3 target=${4:-} file population
    wanted "soup $side $rule" || return 0
    file=$(soup "$side" "$rule")
    measure bgolly -a 'Larger than Life' -m "$generations" -i "$generations" "$file"
    local golly_seconds=$seconds
    population=$(tail -n 1 <<<"$output" | tr -d , | cut -d ' ' -f 2)
    measure xglider --batch -g "$generations" "$file"
    [[ $(population_in "$output") == "$population" ]] ||
        die "bgolly has population $population for $rule, but: $output"
    local ratio
    ratio=$(calculate %.1f "$golly_seconds / $seconds")
    (($(calculate %d "$ratio >= ${target:-0}"))) || ratio+=' (missed)'
    row "soup $side, \`$rule\`" "$generations" "$golly_seconds" "$seconds" "$ratio" "$target"
}

heading 'Larger than Life against bgolly' Workload Generations 'bgolly, s' 'xglider, s' Ratio Target
race 1024 R7,C0,M1,S100..200,B75..170,NM:T1024,1024 500 40
race 1024 R7,C0,M1,S40..110,B50..75,NC:T1024,1024 200 100
race 1024 R3,C4,M1,S10..25,B14..19,NM:T1024,1024 300 50
race 1024 R20,C0,M1,S750..1490,B630..1270,NM:T1024,1024 200
race 1024 R100,C0,M1,S18000..35900,B15150..30500,NM:T1024,1024 200
race 2048 R200,C0,M1,S71500..143000,B60300..121500,NM:T2048,2048 30
race 1024 R20,C0,M1,S370..750,B315..635,NN:T1024,1024 100
race 1024 R20,C0,M1,S580..1160,B492..990,NC:T1024,1024 20
race 256 R7,C0,M1,S100..200,B75..170,NM:T256,256 5000
race 512 R7,C0,M1,S100..200,B75..170,NM 200
