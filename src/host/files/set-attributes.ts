import { sh, type Script } from '../script.js';
import { isAccountNumber } from './account-ids.js';
import { step } from './steps.js';

/** Attributes to give a file. What is `undefined` stays as it is. */
export interface AttributeSettings {
  readonly owner?: string | undefined;
  readonly group?: string | undefined;
  readonly mode?: number | undefined;
  /** An argument of `chattr`, such as `+i`. */
  readonly flags?: string | undefined;
  /** Arguments of `chcon`, such as `-t etc_t`. */
  readonly context?: readonly string[] | undefined;
}

/** Steps that set attributes on these words of the shell. The mode follows the owner, whose change clears set-id bits. */
export function setAttributes(paths: Script, { owner, group, mode, flags, context }: AttributeSettings): Script[] {
  return [
    context && step(sh`chcon -h ${context} ${paths}`, 'invalid selinux context'),
    (owner ?? group) === undefined ? undefined : changeOwnership(paths, owner, group),
    // With fewer than five digits, coreutils keeps the set-id bits of a directory.
    mode === undefined ? undefined : step(sh`chmod ${mode.toString(8).padStart(5, '0')} ${paths}`, 'chmod failed'),
    flags && step(sh`chattr ${flags} ${paths}`, 'chattr failed'),
  ].filter((script) => typeof script === 'object');
}

function changeOwnership(paths: Script, owner: string | undefined, group: string | undefined): Script {
  const ownership = `${owner ?? ''}${group === undefined ? '' : `:${group}`}`;
  const diagnoses = [
    owner && !isAccountNumber(owner) && step(sh`id -u -- ${owner} >/dev/null 2>&1`, unknownOwner(owner)),
    group && !isAccountNumber(group) && step(groupExists(group), unknownGroup(group)),
  ].filter((script) => typeof script === 'object');
  const failure = step(sh`echo "$complaint" >&2; false`, owner === undefined ? 'chgrp failed' : 'chown failed');
  return sh`complaint=$(chown -h -- ${ownership} ${paths} 2>&1) || { ${diagnoses.map((check) => sh`${check};`)} ${failure}; }`;
}

function groupExists(group: string): Script {
  return sh`{ getent group -- ${group} || cut -d: -f1 /etc/group | grep -Fx -e ${group}; } >/dev/null 2>&1`;
}

export function unknownOwner(owner: string): string {
  return `chown failed: failed to look up user ${owner}`;
}

export function unknownGroup(group: string): string {
  return `chgrp failed: failed to look up group ${group}`;
}
