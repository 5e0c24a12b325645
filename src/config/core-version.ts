import type { SettingType } from './setting-types.js';

/** A release of ansible-core, with the fields of the variable `ansible_version`. */
export interface CoreVersion {
  readonly full: string;
  readonly major: number;
  readonly minor: number;
  readonly revision: number;
}

/** Reads `2.16`, `2.16.3` or `2.21.0rc1`. */
export function parseCoreVersion(text: string): CoreVersion | undefined {
  const [, minor, revision = '0', suffix = ''] = /^2\.(\d+)(?:\.(\d+)([a-z.][\w.]*)?)?$/.exec(text) ?? [];
  if (minor === undefined) return undefined;
  return { full: `2.${minor}.${revision}${suffix}`, major: 2, minor: Number(minor), revision: Number(revision) };
}

export const coreVersion: SettingType<string> = {
  description: 'a version of ansible-core, such as 2.16 or 2.20.3',
  read: (text) => parseCoreVersion(text.trim().replace(/^(["'])(.*)\1$/, '$2'))?.full,
};
