#!/usr/bin/env bash
# Installs what is missing, builds Assay and starts it. Arguments go to the program.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")
program=$root/build/release/assay

"$root/installer/dependencies.sh" build
if [[ ! -f $root/build/release/build.ninja ]]; then
  minutes=$((1 + 9 / $(nproc)))
  echo "The first build takes $minutes to $((minutes + 1)) minutes on this computer. Later starts take a moment." >&2
  cmake -S "$root" --preset release -DBUILD_TESTING=OFF >&2
fi
cmake --build "$root/build/release" --target assay >&2

if (($# == 0)) && [[ -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
  report=$root/build/sample-report.html
  echo "There is no display, so here is the sample project's report instead:" >&2
  "$program" sample --report "$report" >/dev/null
  echo "$report"
else
  exec "$program" "$@"
fi
