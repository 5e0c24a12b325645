import { posix } from 'node:path';
import { operand } from '../../../host/files/paths.js';
import { step } from '../../../host/files/steps.js';
import { sh, type Script } from '../../../host/script.js';
import type { UserEntry } from '../database.js';
import type { UserArguments } from './arguments.js';

/** Older versions of `useradd` make the home, but not the folders above it. */
export function homeParentCreation(home: string): Script {
  const parent = posix.dirname(home);
  return step(sh`[ -d ${operand(parent)} ] || mkdir -p ${operand(parent)}`, `cannot make ${parent}`);
}

/** Steps that make the missing home of a user who exists, as `useradd` would have. */
export function homeCreation({ home, uid, gid }: UserEntry, { skeleton = '/etc/skel' }: UserArguments): Script[] {
  const [path, from] = [operand(home), operand(skeleton)];
  const failure = `cannot make the home ${home}`;
  return [
    homeParentCreation(home),
    // Closed until it is filled, and handed over last, so that the user cannot plant links in it meanwhile.
    step(sh`mkdir -m 700 ${path}`, failure),
    step(sh`[ ! -d ${from} ] || cp -RPp ${from}/. ${path}`, failure),
    HOME_MODE,
    step(sh`chown -hR ${`${uid}:${gid}`} ${path} && chmod "$mode" ${path}`, failure),
  ];
}

const HOME_MODE = sh`mode= mask=022
[ ! -r /etc/login.defs ] || while read -r key value _; do
case $key in HOME_MODE) mode=$value ;; UMASK) mask=$value ;; esac
done </etc/login.defs
[ -n "$mode" ] || mode=$(printf %o $((0777 & ~0$mask)))`;
