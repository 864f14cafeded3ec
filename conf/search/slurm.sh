#!/bin/sh
#SBATCH --job-name=xglider-search
#SBATCH --signal=B:TERM@30
#
# Usage: sbatch --array=0-99 [--cpus-per-task=N] slurm.sh ROOT SOUPS_EACH [XGLIDER_OPTION]...
#
# Task T searches the soups from T * SOUPS_EACH on, and writes haul-ROOT-T.txt. Afterwards:
#
#     xglider --merge haul-ROOT-*.txt >haul.txt
#
# A task that nears its time limit, or is cancelled, writes what it has, and says in its output
# where to resume.
set -eu

if [ $# -lt 2 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=0-99 slurm.sh ROOT SOUPS_EACH [XGLIDER_OPTION]..." >&2
    exit 2
fi
root=$1 each=$2 task=$SLURM_ARRAY_TASK_ID
shift 2
case $each in
*[!0-9]* | 0* | '')
    echo "slurm.sh: SOUPS_EACH is a whole number from 1, in plain digits" >&2
    exit 2
    ;;
esac

# With exec, Slurm's signal reaches xglider itself.
exec xglider --search "$each" --root "$root" --first $((task * each)) \
    --threads "${SLURM_CPUS_PER_TASK:-1}" --haul "haul-$root-$task.txt" "$@"
