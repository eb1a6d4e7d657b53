#!/usr/bin/env bash
# Installs what is missing, then builds and runs every test. Needs no display.
# usage: test.sh [release|asan|tsan] [arguments for ctest]
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"
preset=release
if [[ ${1:-} =~ ^(release|asan|tsan)$ ]]; then
  preset=$1
  shift
fi

installer/dependencies.sh build test
cmake --preset "$preset" -DBUILD_TESTING=ON
cmake --build --preset "$preset"
ctest --preset "$preset" --parallel "$(nproc)" "$@"
