export const IMAGES = {
  /** systemd, sshd, sudo, doas, BusyBox and tcsh, with no Python. */
  debian: 'localhost/conn3x-debian',
  /** The same with python3 and python3-apt, so that Ansible can manage it too. */
  python: 'localhost/conn3x-debian-python',
  /** Like Ubuntu 26.04: uutils ahead of GNU's coreutils, and sudo-rs as `sudo`. It has Python. */
  ubuntu: 'localhost/conn3x-like-ubuntu',
  /** Like RHEL 9: bash as `sh`, rpm, dnf with a repository that offers `lab-greeter`, and no apt. It has Python. */
  rhel: 'localhost/conn3x-like-rhel',
  /** Like Alpine: BusyBox's applets ahead of all other programs, and as `sh`. It has no Python. */
  busybox: 'localhost/conn3x-like-alpine',
};

/** The images' user other than root, who may use sudo and doas with no password. */
export const LAB_USER = 'deploy';

export const SUITE = 'bookworm';
export const BOOTSTRAP_IMAGE = 'localhost/conn3x-bootstrap';
export const BOOTSTRAP_PACKAGES = 'systemd,systemd-sysv,dbus,openssh-server,sudo,iproute2,procps';

/** What apt can install with no network. Each line is resolved alone, since some packages conflict. */
const OFFLINE_PACKAGES = [
  'python3 python3-apt python3-debian python3-packaging python3-pip python3-venv virtualenv',
  'nginx apache2 apache2-utils haproxy redis-server memcached',
  'postgresql postgresql-contrib libpq-dev python3-psycopg2',
  'postfix mailutils libsasl2-2 libsasl2-modules sasl2-bin debconf-utils',
  'unattended-upgrades fail2ban iptables cron logrotate rsyslog supervisor chrony',
  'curl wget ca-certificates git rsync gnupg locales tzdata kmod acl unzip zip xz-utils bzip2 zstd hello apt-utils',
  'ntp',
  'openrc',
];

export interface Layer {
  image: string;
  parent: string;
  /** Runs as root in a container of the parent, with this machine's network and a lasting `/downloads`. */
  script: string;
}

const TOOLS_IMAGE = 'localhost/conn3x-tools';
/** Has the programs that the conformance cases of modules need. */
const CASE_TOOLS_IMAGE = 'localhost/conn3x-case-tools';

/** Runs commands with apt on a suite of Debian's archive, and leaves apt's own sources and lists as they were. */
function withArchive(suite: string, commands: string): string {
  return `
      mkdir -p /tmp/archive/lists/partial
      echo 'deb http://deb.debian.org/debian ${suite} main' > /tmp/archive/sources.list
      echo 'Dir::Etc::sourcelist "/tmp/archive/sources.list"; Dir::State::lists "/tmp/archive/lists";
        Acquire::Languages "none"; APT::Install-Recommends "false";' > /etc/apt/apt.conf.d/archive
      apt-get update
      ${commands}
      apt-get clean
      rm -r /tmp/archive /etc/apt/apt.conf.d/archive`;
}

function osRelease(...lines: string[]): string {
  return `rm /etc/os-release
      printf '%s\\n' ${lines.map((line) => `'${line}'`).join(' ')} | tee /usr/lib/os-release > /etc/os-release`;
}

const RPM_SPEC = `Name: lab-greeter
Version: %{lab_version}
Release: 1
Summary: A package for tests
License: MIT
BuildArch: noarch
%description
A package for tests.
%install
mkdir -p %{buildroot}/usr/share/lab-greeter
echo %{version} > %{buildroot}/usr/share/lab-greeter/version
%files
/usr/share/lab-greeter`;

/** A change to a layer rebuilds all that stand on it. */
export const LAYERS: readonly Layer[] = [
  {
    image: TOOLS_IMAGE,
    parent: BOOTSTRAP_IMAGE,
    script: `
      apt-get update
      apt-get install -y --no-install-recommends opendoas busybox tcsh
      apt-get clean
      useradd --create-home --shell /bin/bash ${LAB_USER}
      echo '${LAB_USER} ALL=(ALL:ALL) NOPASSWD: ALL' > /etc/sudoers.d/${LAB_USER}
      chmod 440 /etc/sudoers.d/${LAB_USER}
      printf 'permit nopass %s\\n' root ${LAB_USER} > /etc/doas.conf
      echo force-unsafe-io > /etc/dpkg/dpkg.cfg.d/no-fsync
      # These need privileges or a console that a container lacks.
      systemctl mask getty.target console-getty.service systemd-modules-load.service sys-kernel-config.mount \\
        sys-kernel-debug.mount sys-kernel-tracing.mount
      # These would take apt's lock in the middle of a test.
      systemctl mask apt-daily.timer apt-daily-upgrade.timer`,
  },
  {
    image: IMAGES.debian,
    parent: TOOLS_IMAGE,
    script: `
      mkdir -p /downloads/partial /srv/apt
      apt-get update
      for packages in ${OFFLINE_PACKAGES.map((line) => `'${line}'`).join(' ')}; do
        apt-get install -y --download-only --no-install-recommends -o Dir::Cache::archives=/downloads $packages
      done
      apt-get autoclean -o Dir::Cache::archives=/downloads
      dpkg-deb --extract /downloads/apt-utils_*.deb /tmp/apt-utils
      cd /srv/apt
      # apt reads the %3a of an epoch in a file's name as an escape.
      for deb in /downloads/*.deb; do cp "$deb" "$(basename "$deb" | tr % _)"; done
      /tmp/apt-utils/usr/bin/apt-ftparchive packages . > Packages
      /tmp/apt-utils/usr/bin/apt-ftparchive release . > /tmp/Release
      mv /tmp/Release Release
      rm -r /tmp/apt-utils
      echo 'deb [trusted=yes] file:/srv/apt ./' > /etc/apt/sources.list
      apt-get update`,
  },
  { image: IMAGES.python, parent: IMAGES.debian, script: 'apt-get install -y python3 python3-apt' },
  {
    image: CASE_TOOLS_IMAGE,
    parent: IMAGES.python,
    script: withArchive(SUITE, 'apt-get install -y file bzip2 xz-utils zip unzip git'),
  },
  {
    image: IMAGES.ubuntu,
    parent: CASE_TOOLS_IMAGE,
    script: `
      ${withArchive('trixie', 'apt-get install -y rust-coreutils sudo-rs')}
      ln -s /usr/lib/cargo/bin/coreutils/* /usr/local/bin/
      # Ubuntu keeps GNU's for these three.
      rm /usr/local/bin/cp /usr/local/bin/mv /usr/local/bin/rm
      ln -s "$(command -v sudo-rs)" /usr/local/bin/sudo
      ${osRelease('NAME="Ubuntu"', 'ID=ubuntu', 'ID_LIKE=debian', 'VERSION_ID="26.04"', 'VERSION_CODENAME=resolute')}`,
  },
  {
    image: IMAGES.rhel,
    parent: CASE_TOOLS_IMAGE,
    script: `
      ${withArchive(SUITE, 'apt-get install -y dnf python3-dnf rpm createrepo-c')}
      echo '%_dbpath /var/lib/rpm' > /root/.rpmmacros
      rpm --initdb
      echo '${RPM_SPEC}' > /tmp/lab.spec
      for version in 1.0 2.0; do
        rpmbuild -bb --nodeps -D "lab_version $version" -D '_topdir /tmp/rpm' -D '_rpmdir /srv/rpm' \\
          -D '__os_install_post %{nil}' /tmp/lab.spec
      done
      rm -r /tmp/lab.spec /tmp/rpm
      createrepo_c /srv/rpm
      mkdir -p /etc/yum.repos.d /etc/dnf/vars
      printf '[lab]\\nname=lab\\nbaseurl=file:///srv/rpm\\ngpgcheck=0\\n' > /etc/yum.repos.d/lab.repo
      echo 9 > /etc/dnf/vars/releasever
      ${osRelease('NAME="Rocky Linux"', 'ID="rocky"', 'ID_LIKE="rhel centos fedora"', 'VERSION_ID="9.4"', 'VERSION="9.4 (Blue Onyx)"')}
      echo 'Rocky Linux release 9.4 (Blue Onyx)' | tee /etc/rocky-release > /etc/redhat-release
      rm /etc/debian_version /usr/bin/apt /usr/bin/apt-*
      ln -sf bash /bin/sh`,
  },
  {
    image: IMAGES.busybox,
    parent: CASE_TOOLS_IMAGE,
    script: `
      busybox --install -s /usr/local/bin
      # BusyBox's xz cannot compress.
      rm /usr/local/bin/xz
      rm /usr/bin/python3*
      ${osRelease('NAME="Alpine Linux"', 'ID=alpine', 'VERSION_ID=3.20.3')}
      echo 3.20.3 > /etc/alpine-release
      rm /etc/debian_version
      ln -sf busybox /bin/sh`,
  },
];
