- shell: |
    mkdir /srv/few; cd /srv/few; mkdir -p tree/DEBIAN
    for version in 1.2.0-1 1.2.0-2 1.2.1-1 2.0-1; do
      printf '%s\n' 'Package: few' "Version: $version" 'Architecture: all' 'Maintainer: none' 'Description: few' >tree/DEBIAN/control
      dpkg-deb --build tree $version.deb >/dev/null
      cat tree/DEBIAN/control
      printf 'Filename: ./%s\nSize: %s\nSHA256: %s\n\n' $version.deb $(stat -c %s $version.deb) $(sha256sum <$version.deb | cut -c-64)
    done >Packages
    echo 'deb [trusted=yes] file:/srv/few ./' >/etc/apt/sources.list
    apt-get update >/dev/null && dpkg -i 1.2.0-1.deb >/dev/null
    printf 'Package: few\nPin: version 1.2.0-1\nPin-Priority: 1002\n' >/etc/apt/preferences.d/few
- { apt: { name: few=1.2* }, vars: &apt { unstable: [stdout, stderr, cache_update_time, cache_updated] } }
- shell: "printf 'Package: few\\nPin: version 1.2.1-1\\nPin-Priority: -1\\n' >/etc/apt/preferences.d/few"
- { apt: { name: few=1.2.1-1 }, vars: *apt }
- shell: rm /etc/apt/preferences.d/few
- { apt: { name: few>=1.2 }, vars: *apt }
- { apt: { name: few=1.2* }, vars: *apt, check_mode: true }
- { apt: { name: few=1.2* }, vars: *apt }
- { apt: { name: few=1.2* }, vars: *apt }
- shell: dpkg-query -W few
- { apt: { state: fixed }, vars: *apt }
