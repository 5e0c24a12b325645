import { posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { operand } from '../../../host/files/paths.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { sh, type Script } from '../../../host/script.js';
import { ModuleFailure, type Change } from '../../module.js';
import { toWords, type PipArguments } from './arguments.js';

/** The words that run pip, or `undefined` if its virtual environment has yet to be made. */
export async function findPip(reader: HostReader, args: PipArguments, python: string): Promise<string[] | undefined> {
  const { executable, virtualenv, chdir } = args;
  if (executable) return [executable];
  if (!virtualenv) return [...python.split(' '), '-m', 'pip'];
  const bin = `${environmentPath(virtualenv, chdir)}/bin`;
  const outcome = await reader.query(sh`[ -e ${bin}/activate ] || exit
    cd ${bin} && for pip in pip3 pip; do [ ! -x $pip ] || { printf %s "$PWD/$pip"; break; }; done`);
  if (outcome.code !== 0) return undefined;
  if (outcome.stdout.length === 0) throw new ModuleFailure(`Unable to find pip in the virtualenv, ${virtualenv}`);
  return [stdoutText(outcome)];
}

export function creationChange(virtualenv: string, args: PipArguments, python: string): Change {
  const command = toWords(args.virtualenv_command);
  const isVenv = command.includes('venv') || command.some((word) => posix.basename(word) === 'pyvenv');
  if (isVenv && args.virtualenv_python) {
    throw new ModuleFailure(
      'virtualenv_python should not be used when using the venv module or pyvenv as virtualenv_command',
    );
  }
  const words = [
    ...command,
    ...(args.virtualenv_site_packages ? ['--system-site-packages'] : []),
    ...(isVenv ? [] : [`-p${args.virtualenv_python ?? python.split(' ').at(-1)}`]),
    environmentPath(virtualenv, args.chdir),
  ];
  return {
    summary: `make the virtual environment ${virtualenv}`,
    async apply(writer) {
      const outcome = await writer.run(sh`${withUmask(args)} exec ${words}`, { cwd: args.chdir });
      succeeded(outcome, `making the virtual environment ${virtualenv}`);
    },
  };
}

export function withUmask({ umask }: PipArguments): Script {
  return umask === undefined ? sh`` : sh`umask ${umask};`;
}

function environmentPath(virtualenv: string, chdir: string | undefined): string {
  return operand(chdir && !posix.isAbsolute(virtualenv) ? posix.join(chdir, virtualenv) : virtualenv);
}
