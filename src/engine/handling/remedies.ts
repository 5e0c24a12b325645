import { printfFormat, quote } from '../../host/script.js';

/** What one host has missed. */
export interface Need {
  readonly host: string;
  /** The name to notify. Without one, a plain run makes up for it. */
  readonly notify: string | undefined;
}

/** Command lines for a shell: one for each set of missed handlers, limited to the hosts that missed just those. */
export function remedies(needs: readonly Need[], command: readonly string[]): string[] {
  const namesByHost = new Map<string, Set<string>>();
  for (const { host, notify } of needs) {
    const names = namesByHost.get(host) ?? new Set();
    namesByHost.set(host, notify === undefined ? names : names.add(notify));
  }
  const hostsByFlags = new Map<string, string[]>();
  for (const [host, names] of namesByHost) {
    const flags = [...names].toSorted().map((name) => ` ${flag('--notify', name)}`);
    const hosts = hostsByFlags.get(flags.join('')) ?? [];
    hosts.push(patternFor(host));
    hostsByFlags.set(flags.join(''), hosts);
  }
  const start = command.map(word).join(' ');
  return Array.from(hostsByFlags, ([flags, hosts]) => `${start} ${flag('--limit', hosts.join(','))}${flags}`);
}

function flag(name: string, value: string): string {
  return `${name}${value.startsWith('-') ? '=' : ' '}${word(value)}`;
}

/** A control character is spelt out, so that the command stays on one line and survives the terminal. */
function word(text: string): string {
  if (!/\p{C}/u.test(text)) return quote(text);
  return `$${printfFormat(Buffer.from(text)).replaceAll('\n', '\\n').replaceAll('\t', '\\t')}`;
}

/** A pattern that matches this host alone, whatever its name holds. */
function patternFor(host: string): string {
  if (/^\w[\w.-]*$/.test(host)) return host;
  const escaped = Array.from(host, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return /\w/.test(character) || code > 0xff ? character : `\\x${code.toString(16).padStart(2, '0')}`;
  });
  return `~^${escaped.join('')}$`;
}
