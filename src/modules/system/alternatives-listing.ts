/** A link that is switched along with the main one, such as a manual page. */
export interface Follower {
  readonly name: string;
  /** Red Hat's program does not tell it. */
  readonly link: string | undefined;
  readonly path: string;
}

export interface Choice {
  readonly priority: number;
  readonly followers: readonly Follower[];
}

export interface LinkGroup {
  readonly isManual: boolean;
  readonly link: string | undefined;
  readonly current: string | undefined;
  /** By path. */
  readonly choices: ReadonlyMap<string, Choice>;
}

/** Reads `update-alternatives --display`, as Debian's and Red Hat's programs print it. */
export function parseLinkGroup(listing: string): LinkGroup {
  const links = new Map(
    Array.from(listing.matchAll(/^ +(?:slave|follower) (\S+) is (.*)$/gm), ([, name, link]) => [name, link]),
  );
  const blocks = listing.matchAll(/^(\/.*) - (?:family \S+ )?priority (-?\d+)((?:\n .*)*)/gm);
  const choices = Array.from(blocks, ([, path = '', priority, details = '']): [string, Choice] => {
    const rows = details.matchAll(/^ +(?:slave|follower) (\S+): (\/.*)$/gm);
    const followers = Array.from(rows, ([, name = '', target = '']) => ({ name, link: links.get(name), path: target }));
    return [path, { priority: Number(priority), followers }];
  });
  return {
    isManual: /^\S.* - (?:status is )?manual/.test(listing),
    link: /^ +link \S+ is (\/.*)$/m.exec(listing)?.[1],
    current: /^ +link currently points to (.*)$/m.exec(listing)?.[1],
    choices: new Map(choices),
  };
}
