import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT, temporaryFolder } from '../../support/project.js';

/** The options that each program has in the manual of macOS 12, as `getopts` takes them. None has long options. */
const OPTIONS = {
  basename: 'as:',
  cat: 'belnstuv',
  chmod: 'fhvRHLP',
  chown: 'fhnvxRHLP',
  cp: 'RHLPfinalpsvXxc',
  cut: 'b:c:d:f:nsw',
  dirname: '',
  env: 'iu:vP:S:',
  head: 'n:c:',
  id: 'AFGMPagnpru',
  ln: 'Ffhinsv',
  mkdir: 'pvm:',
  mktemp: 'dqt:u',
  mv: 'fhinv',
  od: 'aBbcDdeFfHhIiLlOosvXxA:j:N:t:',
  printenv: '',
  readlink: 'n',
  rm: 'dfiIPRrvWx',
  rmdir: 'pv',
  sleep: '',
  sort: 'bcCdfghiRMmnrsuVzk:o:t:',
  tail: 'Ffrqb:c:n:',
  touch: 'A:acfhmr:t:',
  tr: 'Ccdsu',
};
const UNCHANGED = ['sh', 'bash', 'echo', 'printf', 'true', 'false', 'test', 'ls', 'pwd', 'sync', 'dd', 'grep', 'gzip'];
const BEHIND_STAND_INS = ['stat', 'date', 'find', 'wc', 'md5sum', 'sha1sum', 'sha256sum', 'sha512sum'];

/**
 * The environment of a Mac, as far as it can be had on Linux: a `PATH` with stand-ins for BSD's tools, and without
 * `sha1sum`, `setsid`, `timeout`, `getent` or `lsattr`. `others` are further programs, by the names that they get there.
 */
export function bsdEnvironment(others: Record<string, string> = {}) {
  const PATH = temporaryFolder();
  const REAL_TOOLS = join(PATH, '.real');
  mkdirSync(REAL_TOOLS);
  cpSync(join(ROOT, 'test/modules/files/bsd-tools'), PATH, { recursive: true });
  for (const name of [...Object.keys(OPTIONS), ...BEHIND_STAND_INS]) link(name, join(REAL_TOOLS, name));
  for (const name of UNCHANGED) link(name, join(PATH, name));
  for (const [name, program] of Object.entries(others)) link(program, join(PATH, name));
  for (const [name, options] of Object.entries(OPTIONS)) {
    const script = `#!/bin/sh
while getopts ':${options}' option; do
  [ "$option" != '?' ] || { echo "${name}: illegal option -- $OPTARG" >&2; exit 64; }
done
POSIXLY_CORRECT=1 exec "$REAL_TOOLS/${name}" "$@"\n`;
    writeFileSync(join(PATH, name), script, { mode: 0o755 });
  }
  return { PATH, REAL_TOOLS };
}

function link(program: string, place: string) {
  const paths = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, program));
  symlinkSync(paths.find((path) => existsSync(path)) ?? `/no/such/${program}`, place);
}
