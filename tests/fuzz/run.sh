#!/usr/bin/env bash
# Builds one fuzzer under AddressSanitizer and UBSan, and runs it. Its corpus and findings stay in build/fuzz.
# usage: run.sh csv|workbook|path|project|expression|address SECONDS
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/../.."
name=${1:?Name a fuzzer: csv, workbook, path, project, expression or address}
seconds=${2:?Say how many seconds it is to run}

installer/dependencies.sh build test fuzz
cmake --preset fuzz >/dev/null
cmake --build build/fuzz --target "${name}_fuzzer"
mkdir -p "build/fuzz/corpus/$name"
if [[ $name == workbook ]]; then cp tests/data/shops.* build/fuzz/corpus/workbook; fi
if [[ -d tests/fuzz/seeds/$name ]]; then cp "tests/fuzz/seeds/$name"/* "build/fuzz/corpus/$name"; fi
# The slow fuzzers would take hours to grow their inputs to a useful length. The project's is a short list of choices.
lengths=()
if [[ $name == csv || $name == path ]]; then lengths=(-max_len=400 -len_control=0); fi
if [[ $name == project ]]; then lengths=(-max_len=48 -len_control=0); fi
exec "build/fuzz/tests/fuzz/${name}_fuzzer" "build/fuzz/corpus/$name" -max_total_time="$seconds" -timeout=20 \
  -artifact_prefix="build/fuzz/$name-" "${lengths[@]}"
