/** Stands, in a text that several hosts share, for each host's own name. */
const OWN_NAMES = { full: '{{ inventory_hostname }}', short: '{{ inventory_hostname_short }}' } as const;

type OwnName = keyof typeof OWN_NAMES;

export interface AlikeHosts {
  readonly text: string;
  readonly hosts: readonly string[];
}

/** A place in a text where a host is named, and what all members of a group have there. */
interface Slot {
  /** The same name. */
  name: string | undefined;
  /** Each its own name. */
  own: OwnName | undefined;
}

interface Group {
  readonly between: readonly string[];
  readonly slots: readonly Slot[];
  readonly hosts: string[];
}

/** Texts, each with the hosts that gave it. */
export class HostTexts {
  readonly byText = new Map<string, Set<string>>();

  add(host: string, text: string): void {
    const hosts = this.byText.get(text);
    if (hosts) hosts.add(host);
    else this.byText.set(text, new Set([host]));
  }
}

/** Groups hosts whose texts are the same, or differ only where each has its own name. */
export class AlikeFinder {
  private readonly names: RegExp;

  constructor(hosts: readonly string[]) {
    const names = [...new Set(hosts.flatMap((host) => [host, shortName(host)]))].sort(
      (one, other) => other.length - one.length,
    );
    const choices = names.map((name) =>
      name.replace(/[^\w]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`),
    );
    this.names = new RegExp(`(?<![A-Za-z0-9])(${choices.join('|') || '(?!)'})(?![A-Za-z0-9])`);
  }

  groups({ byText }: HostTexts): AlikeHosts[] {
    if (byText.size === 1) return Array.from(byText, ([text, hosts]) => ({ text, hosts: [...hosts] }));
    // A file may name its own host and also list all of them, so names are compared place by place.
    const byOutline = new Map<string, Group[]>();
    for (const [text, hosts] of [...byText].sort(([, one], [, other]) => one.size - other.size)) {
      const pieces = text.split(this.names);
      const between = pieces.filter((_, index) => index % 2 === 0);
      const names = pieces.filter((_, index) => index % 2 === 1);
      const outline = between.join('\0');
      const groups = byOutline.get(outline) ?? [];
      byOutline.set(outline, groups);
      for (const host of hosts) {
        // Many hosts that share a text stay together, though it may name one of them, such as their primary.
        const slots = names.map((name) => ({ name, own: hosts.size < byText.size ? ownName(name, host) : undefined }));
        const group = groups.find((candidate) => fits(candidate, slots));
        if (group) join(group, host, slots);
        else groups.push({ between, slots, hosts: [host] });
      }
    }
    return [...byOutline.values()].flat().map((group) => ({ text: textOf(group), hosts: group.hosts }));
  }
}

function fits(group: Group, slots: readonly Slot[]): boolean {
  return group.slots.every(({ name, own }, index) => name === slots[index]?.name || (own && own === slots[index]?.own));
}

function join(group: Group, host: string, slots: readonly Slot[]): void {
  group.hosts.push(host);
  for (const [index, slot] of group.slots.entries()) {
    if (slot.name !== slots[index]?.name) slot.name = undefined;
    if (slot.own !== slots[index]?.own) slot.own = undefined;
  }
}

function textOf({ between, slots }: Group): string {
  const names = slots.map(({ name, own = 'full' }) => name ?? OWN_NAMES[own]);
  return between.map((piece, index) => piece + (names[index] ?? '')).join('');
}

function ownName(name: string, host: string): OwnName | undefined {
  return name === host ? 'full' : name === shortName(host) ? 'short' : undefined;
}

function shortName(host: string): string {
  return /^([^.]*[^\d.][^.]*)\./.exec(host)?.[1] ?? host;
}
