#!/usr/bin/env bash
# Builds the Debian package and the self-contained archive into build/packages, and fails on any lintian error.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
umask 022

installer/dependencies.sh build package
if [[ ! -f build/release/build.ninja ]]; then cmake --preset release -DBUILD_TESTING=OFF; fi
cmake --build build/release --target assay
rm -rf build/packages
cpack --config build/release/CPackConfig.cmake -B build/packages
rm -r build/packages/_CPack_Packages
lintian --fail-on error build/packages/*.deb
installer/archive.sh
ls build/packages/*
