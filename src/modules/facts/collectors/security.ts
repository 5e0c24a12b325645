import { sh } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import type { Collector } from '../collector.js';
import type { Observations } from '../probe.js';
import { assignments, count, words } from '../text.js';

export const selinux: Collector = {
  name: 'selinux',
  minimal: true,
  probe: () => ({
    files: ['/sys/fs/selinux/enforce', '/sys/fs/selinux/policyvers', '/etc/selinux/config'],
    paths: ['/lib/libselinux.so.1', '/lib64/libselinux.so.1', '/lib/*-linux-*/libselinux.so.1'],
  }),
  facts(seen) {
    const hasLibrary = [...seen.paths].some((path) => path.endsWith('/libselinux.so.1'));
    return {
      selinux_python_present: hasLibrary,
      selinux: hasLibrary ? selinuxState(seen) : { status: 'Missing selinux Python library' },
    };
  },
};

function selinuxState(seen: Observations): Fields {
  const enforce = seen.text('/sys/fs/selinux/enforce');
  if (enforce === undefined || !seen.exists('/etc/selinux/config')) return { status: 'disabled' };
  const configured = assignments(seen.text('/etc/selinux/config'));
  return {
    status: 'enabled',
    policyvers: count(seen.text('/sys/fs/selinux/policyvers')),
    config_mode: configured.get('SELINUX') ?? 'unknown',
    mode: enforce === '1' ? 'enforcing' : 'permissive',
    type: configured.get('SELINUXTYPE') ?? 'unknown',
  };
}

export const apparmor: Collector = {
  name: 'apparmor',
  minimal: true,
  probe: () => ({ paths: ['/sys/kernel/security/apparmor'] }),
  facts: (seen) => ({ apparmor: { status: seen.exists('/sys/kernel/security/apparmor') ? 'enabled' : 'disabled' } }),
};

export const fips: Collector = {
  name: 'fips',
  minimal: true,
  probe: () => ({ files: ['/proc/sys/crypto/fips_enabled'] }),
  facts: (seen) => ({ fips: seen.text('/proc/sys/crypto/fips_enabled') === '1' }),
};

export const capabilities: Collector = {
  name: 'caps',
  aliases: ['system_capabilities', 'system_capabilities_enforced'],
  minimal: true,
  probe: () => ({ scripts: { capsh: sh`! has capsh || capsh --print` } }),
  facts(seen, warn) {
    const current = /^Current: (.*)$/m.exec(seen.outputOrWarn('capsh', warn))?.[1];
    if (current === undefined) return { system_capabilities_enforced: 'N/A', system_capabilities: 'N/A' };
    if (current === '=ep') return { system_capabilities_enforced: 'False', system_capabilities: [] };
    // Ansible gives what follows the first `=`, whatever that means in this version of capsh.
    const listed = (current.split('=')[1] ?? '').split(',').map((name) => name.trim());
    return { system_capabilities_enforced: 'True', system_capabilities: listed };
  },
};

const KEY_KINDS = ['dsa', 'rsa', 'ecdsa', 'ed25519'];
const keyFile = (kind: string): string => `/etc/ssh/ssh_host_${kind}_key.pub`;

export const sshHostKeys: Collector = {
  name: 'ssh_pub_keys',
  aliases: ['ssh_host_pub_keys', ...KEY_KINDS.map((kind) => `ssh_host_key_${kind}_public`)],
  minimal: true,
  probe: () => ({ files: KEY_KINDS.map(keyFile) }),
  facts: (seen) =>
    Object.fromEntries(
      KEY_KINDS.flatMap((kind) => {
        const [type, key] = words(seen.text(keyFile(kind)) ?? '');
        return [
          [`ssh_host_key_${kind}_public`, key],
          [`ssh_host_key_${kind}_public_keytype`, type],
        ];
      }),
    ),
};
