import { UserError } from '../../errors/user-error.js';
import type { HostReader } from '../access.js';
import { sh, type Script } from '../script.js';
import { operand } from './paths.js';
import { NOTHING, parseRecords, record, recordContent, recordOutput, type Records } from './records.js';
import { withStat } from './status.js';

type Selection = 'all' | 'visible' | readonly string[];

/** The names of the regular files in a folder, and of the links there that lead to one. */
export async function fileNames(reader: HostReader, folder: string): Promise<string[]> {
  return namesIn(await queryFolder(reader, folder, 'all', NOTHING));
}

/** The content of regular files in a folder, by name, in one round trip and with two processes. */
export async function readFiles(
  reader: HostReader,
  folder: string,
  selection: Selection,
): Promise<Map<string, Buffer>> {
  const measuring = withStat((options) => sh`sizes=$(stat -L ${options} "$@")`, { gnu: '%s', bsd: '%z' });
  const reading = sh`[ $# = 0 ] || { ${measuring} || exit; ${record('sizes', sh`"$sizes"`)}; ${recordContent(sh`cat "$@"`)}; }`;
  const records = await queryFolder(reader, folder, selection, reading);
  const { content = Buffer.alloc(0) } = records;
  const sizes = records.fields.get('sizes')?.split('\n').map(Number) ?? [];
  let end = 0;
  const files = new Map(namesIn(records).map((name, at) => [name, content.subarray(end, (end += sizes[at] ?? 0))]));
  if (end !== content.length) throw new UserError(`a file in ${folder} changed while it was read`);
  return files;
}

async function queryFolder(reader: HostReader, folder: string, selection: Selection, then: Script): Promise<Records> {
  const patterns = selection === 'visible' ? sh`"$d"/*` : sh`"$d"/* "$d"/.*`;
  const candidates = typeof selection === 'string' ? patterns : selection.map((name) => sh`"$d"/${name}`);
  const { code, stdout, stderr } = await reader.query(sh`d=${operand(folder)}
[ -e "$d" ] || { ${record('fault', 'does not exist')}; exit; }
[ -d "$d" ] || { ${record('fault', 'is not a directory')}; exit; }
[ -r "$d" ] && [ -x "$d" ] || { ${record('fault', 'cannot be read')}; exit; }
set --; for f in ${candidates}; do [ ! -f "$f" ] || set -- "$@" "$f"; done
${recordOutput('names', sh`for f; do printf %s/ "\${f##*/}"; done`)}
${then}`);
  const records = parseRecords(stdout);
  const fault = records.fields.get('fault');
  if (fault) throw new UserError(`Source (${folder}) ${fault}`);
  if (code !== 0) throw new UserError(`cannot read the files in ${folder}: ${stderr.toString().trim()}`);
  return records;
}

function namesIn({ fields }: Records): string[] {
  return fields.get('names')?.split('/').slice(0, -1) ?? [];
}
