import { posix } from 'node:path';
import type { HostWriter } from '../../../host/access.js';
import { draftName, operand } from '../../../host/files/paths.js';
import { record } from '../../../host/files/records.js';
import { removeOnExit, runSteps, step } from '../../../host/files/steps.js';
import { sh, type Script } from '../../../host/script.js';
import { ModuleFailure } from '../../module.js';
import { option } from '../../system/programs.js';
import type { GitArguments } from './arguments.js';
import { gitSetUp } from './client.js';

export function archiveIsCurrent(args: GitArguments, path: string): Script {
  return sh`${archiving(args, path)} | cmp -s - ${operand(path)}`;
}

/** Tells whether the file changed. */
export async function writeArchive(writer: HostWriter, args: GitArguments, path: string): Promise<boolean> {
  const draft = operand(posix.join(posix.dirname(path), draftName()));
  const { fields } = await runSteps(writer, [
    gitSetUp(args),
    removeOnExit(sh`${draft}`),
    step(sh`${archiving(args, path)} >${draft}`, 'Failed to perform archive operation'),
    sh`[ ! -f ${operand(path)} ] || ${step(sh`{ cmp -s ${draft} ${operand(path)} && exit 0; [ $? = 1 ]; }`, `cannot compare ${path}`)}`,
    step(sh`mv -f ${draft} ${operand(path)}`, `cannot write ${path}`),
    record('written'),
  ]);
  return fields.has('written');
}

export function archiveFormat(path: string): string {
  const extension = /\.(zip|gz|tar|tgz)$/.exec(path)?.[1];
  if (extension !== undefined) return extension === 'gz' ? 'tar.gz' : extension;
  throw new ModuleFailure(`Unable to get file extension from archive file name : ${path}`);
}

function archiving({ executable, dest = '', archive_prefix, bare, version }: GitArguments, path: string): Script {
  const options = ['--format', archiveFormat(path), ...option('--prefix', archive_prefix)];
  return sh`${executable} -C ${dest} archive ${options} ${bare ? version : 'HEAD'}`;
}
