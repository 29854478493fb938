#!/usr/bin/env bash
#SBATCH --job-name troupe-join
# Runs once every task of the array has succeeded.
set -euo pipefail
pieces=$1 extension=$2 out=$3
troupe join "$pieces"/*."$extension" -o "$out"
rm -r -- "$pieces"
