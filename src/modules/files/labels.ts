import type { InspectedFile } from '../../host/files/inspect.js';
import type { WantedAttributes } from '../../host/files/inspect-options.js';

/** The argument for `chattr`, if the flags are not as wanted. `e` tells how ext4 stores a file, and is not chosen. */
export function otherFlags(current: string, wanted: string | undefined): string | undefined {
  if (wanted === undefined) return undefined;
  const operator = /^[-+]/.exec(wanted)?.[0] ?? '=';
  const letters = wanted.replace(/^[-+=]/, '');
  const missing = [...letters].some((letter) => !current.includes(letter));
  if (operator === '+') return missing ? wanted : undefined;
  if (operator === '-') return [...letters].some((letter) => current.includes(letter)) ? wanted : undefined;
  const surplus = [...current].some((letter) => letter !== 'e' && !letters.includes(letter));
  const kept = current.includes('e') && !letters.includes('e') ? 'e' : '';
  return missing || surplus ? `=${letters}${kept}` : undefined;
}

const CONTEXT_OPTIONS = ['-u', '-r', '-t', '-l'];

export function otherContext(
  selinux: InspectedFile['selinux'],
  { seuser, serole, setype, selevel }: WantedAttributes,
): { before: string[]; after: string[]; options: string[] } | undefined {
  if (!selinux || selinux.isFixed) return undefined;
  const before = contextParts(selinux.context);
  const defaults = contextParts(selinux.policyDefault);
  const parts = [seuser, serole, setype, selevel].map((part, at) => (part === '_default' ? defaults[at] : part));
  const options = CONTEXT_OPTIONS.flatMap((option, at) => {
    const part = parts[at];
    return part && part !== before[at] ? [option, part] : [];
  });
  return options.length > 0 ? { before, after: before.map((part, at) => parts[at] ?? part), options } : undefined;
}

/** User, role, type and level. The level may hold colons of its own. */
export function contextParts(context: string | undefined): string[] {
  const parts = /^([^:]+):([^:]+):([^:]+)(?::(.+))?$/.exec(context ?? '') ?? [];
  return parts.slice(1).filter((part) => part !== undefined);
}
