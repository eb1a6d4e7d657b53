#!/usr/bin/env bash
# Installs whichever packages are missing for the given purposes, on Debian or Ubuntu.
# usage: dependencies.sh build|test|lint|checks|package|fuzz ...
set -euo pipefail

declare -rA packages=(
  [build]="g++ cmake ninja-build ccache pkgconf libgl-dev qt6-base-dev qt6-qpa-plugins qt6-charts-dev qt6-svg-dev
           libboost-dev libcli11-dev libeigen3-dev libfast-float-dev libfmt-dev libhowardhinnant-date-dev
           libsqlite3-dev libtbb-dev libuchardet-dev libutf8proc-dev libxxhash-dev nlohmann-json3-dev tzdata
           libarchive-dev libcurl4-openssl-dev libexpat1-dev zlib1g-dev libpq-dev libxlsxwriter-dev libminizip-dev
           qtkeychain-qt6-dev unixodbc-dev fonts-inter fonts-dejavu-core"
  [test]="catch2 libbenchmark-dev poppler-utils postgresql mariadb-server odbc-mariadb openssl"
  [lint]="clang-format-19 clang-tidy-22 clang-19"
  [checks]="python3 sqlite3 poppler-utils"
  [package]="dpkg-dev file lintian patchelf qt6-wayland"
  [fuzz]="clang-19 libclang-rt-19-dev llvm-19"
)
# Only some releases keep these apart from the packages above.
declare -r release_dependent="libqt6opengl6-dev qt6-svg-plugins"

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }
is_offered() { [[ $(LC_ALL=C apt-cache policy "$1") == *"Candidate: "[0-9]* ]]; }
as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. The build needs the equivalents of: ${packages[build]}" >&2
  exit 0
fi

declare -a missing=()
for purpose in "$@"; do
  for package in ${packages[$purpose]}; do is_installed "$package" || missing+=("$package"); done
done
((${#missing[@]} > 0)) || exit 0

echo "Installing ${missing[*]}" >&2
as_root apt-get update -q >&2
for package in $release_dependent; do
  if is_offered "$package"; then missing+=("$package"); fi
done
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}" >&2
