import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import type { PlayHead, Role, Scope } from '../playbook/tree.js';
import { computations } from './layers.js';

/** Lists that many tasks share. */
export interface HostLists {
  readonly all: string[];
  /** Those that have not failed or been ended. */
  active(): string[];
  activeInBatch(): string[];
  inBatch(state: { readonly hasFailed: boolean }): string[];
}

interface PlaySubject {
  readonly play: PlayHead;
  readonly roles: readonly Role[];
  readonly hosts: HostLists | undefined;
}

export const PLAY_MAGIC = computations<PlaySubject>({
  ansible_current_hosts: ({ hosts }) => hosts?.inBatch({ hasFailed: false }),
  ansible_failed_hosts: ({ hosts }) => hosts?.inBatch({ hasFailed: true }),
  ansible_dependent_role_names: (play) => dependencyNames(play),
  ansible_play_batch: ({ hosts }) => hosts?.activeInBatch(),
  ansible_play_hosts: ({ hosts }) => hosts?.active(),
  ansible_play_hosts_all: ({ hosts }) => hosts?.all,
  ansible_play_name: ({ play }) => play.source.get('name') ?? play.title,
  ansible_play_role_names: (play) => roleNames(play),
  ansible_role_names: (play) => [...new Set([...dependencyNames(play), ...roleNames(play)])],
  play_hosts: ({ hosts }) => hosts?.activeInBatch(),
  role_names: (play) => roleNames(play),
});

export const SCOPE_MAGIC = computations<{ readonly scope: Scope; readonly play: PlayHead }>({
  ansible_collection_name: ({ scope: { role } }) => role && (role.collection ?? null),
  ansible_parent_role_names: ({ scope: { role } }) => includersOf(role)?.map(({ name }) => name),
  ansible_parent_role_paths: ({ scope: { role } }) => includersOf(role)?.map(({ folder }) => folder),
  ansible_role_name: ({ scope }) => scope.role?.name,
  ansible_search_path: ({ scope, play }) => searchPath(scope, play),
  environment: ({ scope }) => [...scope.environment],
  role_name: ({ scope }) => scope.role?.shortName,
  role_path: ({ scope }) => scope.role?.folder,
  role_uuid: ({ scope: { role } }) =>
    role &&
    createHash('sha256')
      .update(role.identity)
      .digest('hex')
      .replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5'),
});

/** The role, the one that led to it, and so on. */
export function lineOf(role: Role | undefined): Role[] {
  return role ? [role, ...lineOf(role.parent)] : [];
}

/** Roles whose tasks brought this one in. Depending on it does not count. */
function includersOf(role: Role | undefined): Role[] | undefined {
  const includers = lineOf(role).flatMap(({ isListed, parent }) => (parent && !isListed ? [parent] : []));
  return includers.length > 0 ? includers : undefined;
}

function searchPath({ role, files }: Scope, play: PlayHead): string[] {
  const ownFolder = files.slice(-1).map((file) => dirname(file));
  return [...new Set([...lineOf(role).map(({ folder }) => folder), ...ownFolder, play.folder])];
}

function roleNames({ roles }: PlaySubject): string[] {
  return roles.map(({ name }) => name);
}

function dependencyNames({ roles }: PlaySubject): string[] {
  return [...new Set(roles.flatMap((role) => role.dependencyNames))];
}
