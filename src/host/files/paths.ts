import { randomBytes } from 'node:crypto';

/** A path in a form that no program takes for an option. */
export function operand(path: string): string {
  return /^[-!(]/.test(path) ? `./${path}` : path;
}

/** Joins without tidying: `a/../b` is not `b` where `a` is a link, and results show paths as they were written. */
export function pathInside(directory: string, name: string): string {
  return directory.endsWith('/') ? directory + name : `${directory}/${name}`;
}

export function withoutFinalSlash(path: string): string {
  return path.replace(/(?<=[^/])\/+$/, '');
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
export function pathAndAncestors(path: string): string[] {
  return Array.from(path.matchAll(/[^/]+/g), ({ 0: name, index }) => path.slice(0, index + name.length));
}

/** A name for what is made beside its place and then renamed. It is hidden, so that no `conf.d/*` takes it in. */
export function draftName(extension = '.tmp'): string {
  return `.conn3x-${randomBytes(8).toString('hex')}${extension}`;
}

const PATHS_A_COMMAND = 250;

/** Cuts a list into lengths that fit a command line, even if each path is as long as a path may be. */
export function inBatches<Item>(items: readonly Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / PATHS_A_COMMAND) }, (_, index) =>
    items.slice(index * PATHS_A_COMMAND, (index + 1) * PATHS_A_COMMAND),
  );
}
