import { sh } from '../../../host/script.js';
import type { Dict, Value } from '../../../values/value.js';
import type { Collector } from '../collector.js';
import { words } from '../text.js';

export const cmdline: Collector = {
  name: 'cmdline',
  minimal: true,
  probe: () => ({ files: ['/proc/cmdline'] }),
  facts(seen) {
    const parameters = seen.text('/proc/cmdline')?.match(/(?:[^\s"]|"[^"]*")+/g);
    if (!parameters) return {};
    const last: Dict = new Map();
    const all: Dict = new Map();
    for (const parameter of parameters) {
      const [, name = '', text] = /^([^=]*)(?:=(.*))?$/.exec(parameter) ?? [];
      const value: Value = text ?? true;
      const earlier = all.get(name);
      last.set(name, value);
      if (earlier === undefined || text === undefined) all.set(name, value);
      else all.set(name, [...(Array.isArray(earlier) ? earlier : [earlier]), value]);
    }
    return { cmdline: last, proc_cmdline: all };
  },
};

export const loadavg: Collector = {
  name: 'loadavg',
  probe: () => ({ files: ['/proc/loadavg'] }),
  facts(seen) {
    const [one, five, fifteen] = words(seen.text('/proc/loadavg') ?? '').map(Number);
    return one === undefined ? {} : { loadavg: { '1m': one, '5m': five, '15m': fifteen } };
  },
};

export const chroot: Collector = {
  name: 'chroot',
  aliases: ['is_chroot'],
  probe: () => ({
    files: ['/proc/self/mountinfo'],
    scripts: {
      chroot: sh`if [ -n "$debian_chroot" ]; then echo yes
        elif [ -e /proc/1/root/. ]; then [ / -ef /proc/1/root/. ] && echo no || echo yes; fi`,
    },
  }),
  facts(seen) {
    // Only root may look at the root of process 1. Others can still see that theirs is no mount point.
    const rootIsMounted = seen.lines('/proc/self/mountinfo').some((line) => words(line)[4] === '/');
    return { is_chroot: seen.output('chroot') ? seen.output('chroot') === 'yes' : !rootIsMounted };
  },
};
