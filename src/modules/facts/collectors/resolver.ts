import type { Dict } from '../../../values/value.js';
import type { Collector } from '../collector.js';
import { words } from '../text.js';

export const resolver: Collector = {
  name: 'dns',
  minimal: true,
  probe: () => ({ files: ['/etc/resolv.conf'] }),
  facts(seen) {
    const settings = seen.lines('/etc/resolv.conf').map(words);
    const every = (keyword: string): string[][] =>
      settings.filter(([first]) => first === keyword).map((line) => line.slice(1));
    const nameservers = every('nameserver').flat();
    const options = every('options').at(-1);
    return {
      dns: {
        nameservers: nameservers.length > 0 ? nameservers : undefined,
        domain: every('domain').at(-1)?.[0],
        search: every('search').at(-1),
        sortlist: every('sortlist').at(-1),
        options: options && optionsOf(options),
      },
    };
  },
};

function optionsOf(options: readonly string[]): Dict {
  return new Map(options.map((option) => option.split(':')).map(([name = '', value]) => [name, value ?? true]));
}
