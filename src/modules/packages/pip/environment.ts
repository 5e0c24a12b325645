import { posix } from 'node:path';
import type { HostReader } from '../../../host/access.js';
import { operand } from '../../../host/files/paths.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import { lines, sh, type Script } from '../../../host/script.js';
import { pythonOf } from '../../bridge/interpreter.js';
import { ModuleFailure, type Change, type TaskContext } from '../../module.js';
import { toWords, type PipArguments } from './arguments.js';

/** How pip is run on a host. */
export interface PipProgram {
  /** `undefined` if its virtual environment has yet to be made. */
  readonly words: readonly string[] | undefined;
  /** The Python that a new virtual environment is based on, unless the task names one. */
  readonly python?: string | undefined;
}

const NO_ENVIRONMENT = 100;
const DESCRIBE_PYTHON = 'import sys, importlib.util as u; print(sys.executable); print(bool(u.find_spec("pip")))';

// Python imports from the current folder first, so that must be one where no other user can write.
export const SAFE_FOLDER = '/';

/** Without `executable` or `virtualenv`, packages go to the Python that runs bridged modules, which must find them. */
export async function findPip(reader: HostReader, args: PipArguments, task: TaskContext): Promise<PipProgram> {
  const { executable, virtualenv } = args;
  if (executable) return { words: [executable] };
  if (!virtualenv) {
    const { python, hasPip } = await describePython(reader, task);
    return { words: hasPip ? [python, '-m', 'pip'] : ['pip3'] };
  }
  const words = await findPipIn(virtualenv, reader, args);
  const needsPython = !words && !args.virtualenv_python && !usesVenv(args);
  return { words, python: needsPython ? (await describePython(reader, task)).python : undefined };
}

async function describePython(reader: HostReader, task: TaskContext): Promise<{ python: string; hasPip: boolean }> {
  const interpreter = pythonOf(task);
  const script = lines([interpreter.find, sh`${interpreter.words} -c ${DESCRIBE_PYTHON}`]);
  const outcome = await reader.query(script, { cwd: SAFE_FOLDER });
  interpreter.require(outcome, 'pip');
  const [python = '', hasPip] = stdoutText(succeeded(outcome, 'looking for pip')).split('\n');
  return { python, hasPip: hasPip === 'True' };
}

export async function findPipIn(
  virtualenv: string,
  reader: HostReader,
  { chdir }: PipArguments,
): Promise<string[] | undefined> {
  const bin = `${environmentPath(virtualenv, chdir)}/bin`;
  const outcome = await reader.query(sh`[ -e ${bin}/activate ] || exit ${NO_ENVIRONMENT}
    cd ${bin} && for pip in pip3 pip; do [ ! -x $pip ] || { printf %s "$PWD/$pip"; break; }; done`);
  if (outcome.code === NO_ENVIRONMENT) return undefined;
  succeeded(outcome, `looking into the virtual environment ${virtualenv}`);
  if (outcome.stdout.length === 0) throw new ModuleFailure(`Unable to find pip in the virtualenv, ${virtualenv}`);
  return [stdoutText(outcome)];
}

function usesVenv({ virtualenv_command }: PipArguments): boolean {
  return toWords(virtualenv_command).some((word) => word === 'venv' || posix.basename(word) === 'pyvenv');
}

export function creationChange(virtualenv: string, args: PipArguments, python: string | undefined): Change {
  const isVenv = usesVenv(args);
  if (isVenv && args.virtualenv_python) {
    throw new ModuleFailure(
      'virtualenv_python should not be used when using the venv module or pyvenv as virtualenv_command',
    );
  }
  const words = [
    ...toWords(args.virtualenv_command),
    ...(args.virtualenv_site_packages ? ['--system-site-packages'] : []),
    ...(isVenv ? [] : [`-p${args.virtualenv_python ?? python}`]),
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
