# Makes a small apt repository in /srv/sample, and packages that are in no repository in /srv/loose.
mkdir -p /srv/sample /srv/loose /srv/extra

# build FOLDER NAME VERSION [CONTROL LINE]...
build() {
  folder=$1 name=$2 version=$3 root=$(mktemp -d)
  shift 3
  chmod 755 "$root"
  mkdir -p "$root/DEBIAN" "$root/etc"
  echo "$version" >"$root/etc/$name.conf"
  echo "/etc/$name.conf" >"$root/DEBIAN/conffiles"
  printf '%s\n' "Package: $name" "Version: $version" 'Architecture: all' 'Section: misc' 'Maintainer: none' \
    'Description: sample' "$@" >"$root/DEBIAN/control"
  printf '#!/bin/sh\n/usr/sbin/policy-rc.d 2>/dev/null\necho "%s $?" >>/var/log/sample-installs\nexit ${SAMPLE_EXIT:-0}\n' "$name" \
    >"$root/DEBIAN/postinst"
  chmod 755 "$root/DEBIAN/postinst"
  dpkg-deb -Znone --build "$root" "$folder/${name}_$version.deb" >/dev/null
}

index() (
  cd "$1"
  for deb in *.deb; do
    dpkg-deb --field "$deb"
    printf 'Filename: ./%s\nSize: %s\nSHA256: %s\n\n' "$deb" "$(stat -c %s "$deb")" "$(sha256sum <"$deb" | cut -c-64)"
  done >Packages
  printf 'Origin: Sample\nSuite: %s\nDate: %s\nSHA256:\n %s %s Packages\n' "$2" "$(date -Ru)" \
    "$(sha256sum <Packages | cut -c-64)" "$(stat -c %s Packages)" >Release
)

for version in 1.0 1.2 2.0~rc1 2.0; do build /srv/sample sample-app $version 'Depends: sample-lib' 'Recommends: sample-doc'; done
build /srv/sample sample-lib 1.0
build /srv/sample sample-doc 1.0
build /srv/sample sample-tool 1.0 'Provides: sample-virtual'
build /srv/sample sample-rival 1.0 'Conflicts: sample-tool'
index /srv/sample steady
build /srv/extra sample-extra 1.0
index /srv/extra extra
for version in 1.0 2.0; do build /srv/loose sample-loose $version 'Depends: sample-lib (>= 1.0)' 'Recommends: sample-doc'; done

echo 'deb [trusted=yes] file:/srv/sample ./' >/etc/apt/sources.list.d/sample.list
apt-get update -qq
