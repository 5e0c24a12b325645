import type { CommandResult } from '../../../host/access.js';
import { record, recordOutput, type Records } from '../../../host/files/records.js';
import { missingProgram } from '../../../host/command-result.js';
import { sh, type Script } from '../../../host/script.js';
import { ModuleFailure } from '../../module.js';

/** An archive that is on the host, and the programs that the host has for it. */
export interface Archive {
  readonly path: string;
  /** Ansible's name for the kind, which results show. */
  readonly handler: 'ZipArchive' | 'TgzArchive' | 'TarArchive';
  /** The first two bytes, in hex. */
  readonly magic: string;
  /** The name of GNU tar, if the host has it. */
  readonly gnuTar: string | undefined;
  readonly asRoot: boolean;
}

/** How a folder differs from an archive, and how to mend that. */
export interface Comparison {
  readonly handler: Archive['handler'];
  /** The chosen members, as the archive lists them. */
  readonly files: string[];
  /** Their paths below the destination. */
  readonly members: readonly string[];
  readonly differs: boolean;
  /** A line for each difference, for `--diff`. */
  readonly itemized?: string;
  readonly extraction: { readonly script: Script; readonly shown: string[] };
}

/** Prints the records that `identified` reads. A zip file may start with anything, such as a launcher's script. */
export function identification(path: string): Script {
  return sh`m=$(od -An -tx1 -N2 ${path}) || exit; ${record('magic', sh`"$m"`)}
for t in gtar tar; do case $($t --version 2>/dev/null) in *'GNU tar'*) ${record('gnu', sh`$t`)}; break ;; esac; done
case $m in *23*21*|*4d*5a*|*7f*45*) ! unzip -l ${path} >/dev/null 2>&1 || ${record('zip')} ;; esac
${recordOutput('user', sh`id -u || exit`)}`;
}

const HANDLERS: Readonly<Record<string, Archive['handler']>> = { '504b': 'ZipArchive', '1f8b': 'TgzArchive' };

export function identified(path: string, { fields }: Records): Archive {
  const magic = fields.get('magic')?.replace(/\s/g, '') ?? '';
  const handler = fields.has('zip') ? 'ZipArchive' : (HANDLERS[magic] ?? 'TarArchive');
  return { path, handler, magic, gnuTar: fields.get('gnu'), asRoot: fields.get('user')?.trim() === '0' };
}

/** Fails unless a program has read the archive and found something in it. */
export function requireMembers(src: string, result: CommandResult, members: readonly string[]): void {
  if (result.code === 0 && members.length > 0) return;
  const program = missingProgram(result);
  const reason = program
    ? `The host has no program "${program}".`
    : result.stderr.toString().trim() || 'Found no files in archive.';
  throw new ModuleFailure(
    `Failed to find handler for "${src}". Make sure the required command to extract the file is installed.\n${reason}`,
  );
}
