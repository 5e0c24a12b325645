import { printfFormat, quote } from '../host/script.js';
import { groupBy } from '../values/group-by.js';

/** What one host has missed, and what makes up for it. */
export interface Need {
  readonly host: string;
  /** Tells handlers apart, so that none is run by two commands. */
  readonly handler: string;
  /** The run did not get through the host's tasks, and those must come before the handler. */
  readonly runsTasks: boolean;
  /** The name to notify, with the number of its play if another play answers it too. Without it, a retry is enough. */
  readonly notify: { readonly name: string; readonly play: number | undefined } | undefined;
}

/** Command lines for a shell, each limited to the hosts that missed just what it runs. Retries come first. */
export function remedies(needs: readonly Need[], command: readonly string[]): string[] {
  const hostsByFlags = new Map<string, string[]>();
  for (const [host, own] of groupBy(needs, (need) => need.host)) {
    for (const flags of flagsFor(own)) hostsByFlags.set(flags, [...(hostsByFlags.get(flags) ?? []), patternFor(host)]);
  }
  const start = command.map(word).join(' ');
  return [...hostsByFlags]
    .toSorted(([left], [right]) => Number(left.startsWith(HANDLERS_ONLY)) - Number(right.startsWith(HANDLERS_ONLY)))
    .map(([flags, hosts]) => `${start} ${flag('--limit', hosts.join(','))}${flags}`);
}

const HANDLERS_ONLY = ' --handlers-only';

/** The flags of each command that one host needs. */
function flagsFor(needs: readonly Need[]): string[] {
  const retried = needs.filter(({ runsTasks }) => runsTasks);
  const byRecord = new Set(retried.filter(({ notify }) => !notify).map(({ handler }) => handler));
  const others = needs.filter(
    ({ runsTasks, handler }) => !runsTasks && !retried.some((need) => need.handler === handler),
  );
  return [
    ...(retried.length > 0 ? [notifyFlags(retried.filter(({ handler }) => !byRecord.has(handler)))] : []),
    ...Array.from(
      groupBy(others, ({ notify }) => notify?.play).values(),
      (inPlay) => HANDLERS_ONLY + notifyFlags(inPlay),
    ),
  ];
}

function notifyFlags(needs: readonly Need[]): string {
  const names = new Set(needs.flatMap(({ notify }) => notify?.name ?? []));
  const play = needs.find(({ notify }) => notify?.play)?.notify?.play;
  const flags = [...names].toSorted().map((name) => ` ${flag('--notify', name)}`);
  return flags.join('') + (play === undefined ? '' : ` --notify-play ${play}`);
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
