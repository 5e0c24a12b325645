export const IMAGES = {
  /** systemd, sshd, sudo, doas, BusyBox and tcsh, with no Python. */
  debian: 'localhost/conn3x-debian',
  /** The same with python3 and python3-apt, so that Ansible can manage it too. */
  python: 'localhost/conn3x-debian-python',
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
  /** Runs as root in a container of the layer before, with this machine's network and a lasting `/downloads`. */
  script: string;
}

/** Each layer is built on the one before, the first on the bootstrap image. Change late layers: they are cheap. */
export const LAYERS: readonly Layer[] = [
  {
    image: 'localhost/conn3x-tools',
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
  { image: IMAGES.python, script: 'apt-get install -y python3 python3-apt' },
];
