import type { Collector } from '../collector.js';
import type { Observations } from '../probe.js';
import { DMI_FOLDER } from './firmware.js';

/** A file with a pattern that it must hold, or a path that must exist. */
type Sign = readonly [technology: string, role: 'guest' | 'host', path: string, pattern?: RegExp];

const [PRODUCT, VENDOR, BIOS] = [`${DMI_FOLDER}/product_name`, `${DMI_FOLDER}/sys_vendor`, `${DMI_FOLDER}/bios_vendor`];

/** The first sign that a host shows gives its type and role, so a container comes before the machine under it. */
const CONTAINER_SIGNS: readonly Sign[] = [
  ['docker', 'guest', '/proc/1/cgroup', /\/docker(\/|-[\da-f]+\.scope)/],
  ['lxc', 'guest', '/proc/1/cgroup', /\/lxc\/|\/machine\.slice\/machine-lxc/],
  ['containerd', 'guest', '/proc/1/cgroup', /\/system\.slice\/containerd\.service/],
  ['lxc', 'guest', '/proc/1/environ', /container=lxc/],
  ['podman', 'guest', '/proc/1/environ', /container=podman/],
  ['container', 'guest', '/proc/1/environ', /(^|\0)container=[^\0]/],
];

const MACHINE_SIGNS: readonly Sign[] = [
  ['docker', 'guest', '/.dockerenv'],
  ['docker', 'guest', '/.dockerinit'],
  ['xen', 'host', '/proc/xen/capabilities', /control_d/],
  ['xen', 'guest', '/proc/xen'],
  ['oVirt', 'guest', VENDOR, /^oVirt$/],
  ['RHV', 'guest', `${DMI_FOLDER}/product_family`, /^RHV$/],
  ['RHEV', 'guest', PRODUCT, /^RHEV Hypervisor$/],
  ['kvm', 'guest', PRODUCT, /^(KVM|KVM Server|Bochs|AHV|CloudStack KVM Hypervisor)$/],
  ['VMware', 'guest', PRODUCT, /^VMware/],
  ['openstack', 'guest', PRODUCT, /^OpenStack (Compute|Nova)$/],
  ['xen', 'guest', BIOS, /^Xen$/],
  ['virtualbox', 'guest', BIOS, /^innotek GmbH$/],
  ['kvm', 'guest', BIOS, /^(Amazon EC2|DigitalOcean|Hetzner)$/],
  ['kvm', 'guest', VENDOR, /^(QEMU|Amazon EC2|DigitalOcean|Google|Scaleway|Nutanix)$/],
  ['KubeVirt', 'guest', VENDOR, /^KubeVirt$/],
  ['VirtualPC', 'guest', VENDOR, /^Microsoft Corporation$/],
  ['parallels', 'guest', VENDOR, /^Parallels Software International Inc\.$/],
  ['openstack', 'guest', VENDOR, /^OpenStack Foundation$/],
  ['kvm', 'guest', '/proc/cpuinfo', /^model name.*QEMU Virtual CPU|^machine.*CHRP IBM pSeries .emulated by qemu/m],
  ['uml', 'guest', '/proc/cpuinfo', /^vendor_id.*User Mode Linux|^model name.*UML/m],
  ['ibm_systemz', 'guest', '/proc/cpuinfo', /^vendor_id.*IBM\/S390/m],
  ['kvm', 'host', '/proc/modules', /^kvm /m],
  ['virtualbox', 'host', '/proc/modules', /^vboxdrv /m],
  ['kvm', 'guest', '/proc/modules', /^virtio /m],
  ['kvm', 'host', '/dev/kvm'],
];

const SIGNS = [...CONTAINER_SIGNS, ...MACHINE_SIGNS];
const CONTAINERS = ['docker', 'lxc', 'podman', 'openvz', 'containerd'];
const SYSTEMD_CONTAINER = '/run/systemd/container';

export const virtual: Collector = {
  name: 'virtual',
  aliases: ['virtualization_type', 'virtualization_role', 'virtualization_tech_guest', 'virtualization_tech_host'],
  probe: () => ({
    files: [SYSTEMD_CONTAINER, ...SIGNS.flatMap(([, , path, pattern]) => (pattern ? path : []))],
    paths: ['/proc/vz', '/proc/bc', '/proc/lve', ...SIGNS.flatMap(([, , path, pattern]) => (pattern ? [] : path))],
  }),

  facts(seen) {
    const shown = signsShown(seen);
    const technologies = (wanted: string): string[] => shown.flatMap(([name, role]) => (role === wanted ? name : []));
    const guest = technologies('guest');
    if (guest.some((name) => CONTAINERS.includes(name))) guest.push('container');
    return {
      virtualization_type: shown[0]?.[0] ?? 'NA',
      virtualization_role: shown[0]?.[1] ?? 'NA',
      virtualization_tech_guest: [...new Set(guest)],
      virtualization_tech_host: [...new Set(technologies('host'))],
    };
  },
};

function signsShown(seen: Observations): Sign[] {
  const shows = ([, , path, pattern]: Sign): boolean => pattern?.test(seen.text(path) ?? '') ?? seen.exists(path);
  const shown = CONTAINER_SIGNS.filter(shows);
  // CloudLinux has /proc/vz too, and /proc/lve beside it.
  if (seen.exists('/proc/vz') && !seen.exists('/proc/lve')) {
    shown.push(['openvz', seen.exists('/proc/bc') ? 'host' : 'guest', '/proc/vz']);
  }
  const named = seen.text(SYSTEMD_CONTAINER);
  if (named) shown.push([named, 'guest', SYSTEMD_CONTAINER]);
  return [...shown, ...MACHINE_SIGNS.filter(shows)];
}
