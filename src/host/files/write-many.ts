import { posix } from 'node:path';
import { groupBy } from '../../values/group-by.js';
import type { HostWriter } from '../access.js';
import { sh, type Script } from '../script.js';
import { delivery } from './content.js';
import { draftName, inBatches, operand, pathInside } from './paths.js';
import { setAttributes, type AttributeSettings } from './set-attributes.js';
import { removeOnExit, runSteps, step } from './steps.js';
import { defaultContext } from './write.js';

/** A file that does not exist yet, in a directory that does. Its content must fit into a script. */
export interface NewFile {
  readonly path: string;
  readonly content: Buffer;
  readonly settings: Omit<AttributeSettings, 'flags'>;
  readonly hasSelinux: boolean;
}

/**
 * Writes many small files with a round trip and a few processes for each 250. They are drafted in a closed directory
 * inside their own, which hands on its group and default ACL, and one `mv` renames all that share that.
 */
export async function writeNewFiles(writer: HostWriter, files: readonly NewFile[]): Promise<void> {
  for (const batch of inBatches(files)) await runSteps(writer, batchSteps(batch));
}

function batchSteps(files: readonly NewFile[]): Script[] {
  const name = draftName('');
  const draftsIn = (directory: string): string => operand(pathInside(directory, name));
  const draftOf = ({ path }: NewFile): string => pathInside(draftsIn(posix.dirname(path)), posix.basename(path));
  const byDirectory = groupBy(files, ({ path }) => posix.dirname(path));
  const drafts = Array.from(byDirectory.keys(), draftsIn);
  return [
    removeOnExit(sh`${drafts}`),
    step(sh`(umask 077; exec mkdir ${drafts})`, 'Destination directory not writable'),
    ...files.map((file) => step(sh`${delivery(file.content).command} >${draftOf(file)}`, `cannot write ${file.path}`)),
    ...files
      .filter(({ hasSelinux }) => hasSelinux)
      .map((file) => defaultContext(sh`${draftOf(file)}`, sh`${operand(file.path)}`)),
    ...[...groupBy(files, ({ settings }) => JSON.stringify(settings)).values()].flatMap((alike) => [
      sh`set -- ${alike.map(draftOf)}`,
      ...setAttributes(sh`"$@"`, alike[0]?.settings ?? {}),
    ]),
    ...Array.from(byDirectory, ([directory, inside]) =>
      step(sh`mv -f ${inside.map(draftOf)} ${operand(pathInside(directory, ''))}`, `cannot write into ${directory}`),
    ),
    step(sh`rmdir ${drafts}`, 'cannot remove a temporary directory'),
  ];
}
