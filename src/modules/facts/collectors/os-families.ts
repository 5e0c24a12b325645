const MEMBERS: Readonly<Record<string, RegExp>> = {
  RedHat:
    /^(RedHat|RHEL|Fedora|CentOS|Scientific|CloudLinux|Oracle|OEL|Amazon|Virtuozzo|XenServer|Alibaba|EulerOS|openEuler|AlmaLinux|Rocky|TencentOS|EuroLinux|Kylin Linux|MIRACLE)/,
  Debian:
    /^(Debian|Ubuntu|Raspbian|Neon|KDE neon|Linux Mint|SteamOS|Devuan|Kali|Cumulus Linux|Pop!_OS|Parrot|Pardus|Uos|Deepin|OSMC)/,
  Suse: /^(SuSE|SLES|SLED|openSUSE|SUSE_LINUX|SL-Micro|ALP-Dolomite)/,
  Archlinux: /^(Archlinux|Antergos|Manjaro)/,
  Darwin: /^MacOSX/,
  Gentoo: /^(Gentoo|Funtoo)/,
  Mandrake: /^(Mandrake|Mandriva)/,
};

/** A distribution that belongs to no known family is a family of its own. */
export function familyOf(distribution: string): string {
  return Object.entries(MEMBERS).find(([, members]) => members.test(distribution))?.[0] ?? distribution;
}
