#!/usr/bin/env bash
# Packs the release build with every library that it loads but the C library, so that it runs from any folder,
# without root or an installed Qt. package.sh calls it.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

name=assay-$(build/release/assay --version | cut -d ' ' -f 2)-linux-$(uname -m)
root=build/packages/$name
rm -rf "$root"
cmake --install build/release --prefix "$root" --strip >/dev/null
mkdir -p "$root"/{lib,plugins,share/fonts,share/licences}

qt_plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
mapfile -t plugins < <(cd "$qt_plugins" && printf '%s\n' platforms/libq{xcb,offscreen,wayland-generic}.so \
  {imageformats,iconengines,platforminputcontexts,wayland-decoration-client}/*.so wayland-shell-integration/libxdg-shell.so)
(cd "$qt_plugins" && cp --parents "${plugins[@]}" "$OLDPWD/$root/plugins")

mapfile -t libraries < <(ldd "$root/bin/assay" "${plugins[@]/#/$qt_plugins/}" | awk '$2 == "=>" { print $3 }' | sort -u |
  grep -Ev '/lib(c|m|dl|rt|pthread|resolv)\.so')
mapfile -t fonts < <(dpkg -L fonts-inter fonts-dejavu-core | grep -E '/(Inter-(Regular|SemiBold|Bold|Italic)|DejaVuSans(Mono)?)\.[ot]tf$')
cp -L "${libraries[@]}" "$root/lib"
cp "${fonts[@]}" "$root/share/fonts"
for package in $(dpkg -S "${libraries[@]##*/}" "${fonts[@]}" | cut -d : -f 1 | grep -v ' ' | sort -u); do
  cp "/usr/share/doc/$package/copyright" "$root/share/licences/$package"
done

# An RPATH, unlike a RUNPATH, serves the plug-ins too; unlike LD_LIBRARY_PATH, it does not reach a browser that Assay starts.
patchelf --force-rpath --set-rpath "\$ORIGIN/../lib" "$root/bin/assay"
cp installer/archive/{qt.conf,fonts.conf} "$root/bin"
cp installer/archive/assay "$root"
tar -C build/packages --owner 0 --group 0 -czf "$root.tar.gz" "$name"
rm -r "$root"
