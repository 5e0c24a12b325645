import { posix } from 'node:path';
import type { HostReader, HostWriter, CommandResult } from '../../../host/access.js';
import { missingProgram, stdoutText } from '../../../host/command-result.js';
import { sh } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import { rule } from '../../argument-rules.js';
import { defineModule, ModuleFailure, NothingChanged, type Change } from '../../module.js';
import { PIP_ARGUMENTS, type PipArguments } from './arguments.js';
import { creationChange, findPip, findPipIn, SAFE_FOLDER, withUmask } from './environment.js';
import { parseFreeze, parseRequirements, type Requirement } from './requirements.js';

const VERBS = {
  present: ['install'],
  latest: ['install', '-U'],
  forcereinstall: ['install', '-U', '--force-reinstall'],
  absent: ['uninstall', '-y'],
};
const LIST = ['list', '--format=freeze'];

export const pip = defineModule({
  name: 'ansible.builtin.pip',
  args: PIP_ARGUMENTS,
  rules: [
    rule.atLeastOne('name', 'requirements'),
    rule.exclusive('name', 'requirements'),
    rule.exclusive('executable', 'virtualenv'),
    ({ values }) =>
      values.state === 'latest' && values.version ? 'version is incompatible with state=latest' : undefined,
  ],
  isAction: ({ state }) => state === 'forcereinstall',

  inspect: (args, reader, task) => findPip(reader, args, task),

  plan(args, { python, words: found }, { reapply }) {
    const { name = null, version = null, state, requirements = null, virtualenv = null } = args;
    const wanted = parseRequirements(name ?? [], args.version);
    const creation = found || !virtualenv ? [] : [creationChange(virtualenv, args, python)];
    const result = { name, version, state, requirements, virtualenv };
    if (wanted.length === 0 && !requirements) {
      return { result, changes: creation, warnings: virtualenv ? [] : ['No valid name or requirements file found.'] };
    }
    const words = operation(args, wanted, reapply);
    const change: Change = {
      summary: `pip ${words.join(' ')}`,
      predict: (reader) => (found ? predict(reader, found, wanted, args) : {}),
      apply: async (writer) =>
        apply(writer, found ?? (await findPipIn(virtualenv ?? '', writer, args)) ?? [], words, wanted, args),
    };
    return { result, changes: [...creation, change] };
  },
});

function operation(args: PipArguments, wanted: readonly Requirement[], reapply: boolean): string[] {
  const { state, requirements, editable } = args;
  return [
    ...VERBS[state],
    ...(reapply && (state === 'present' || state === 'latest') ? ['--force-reinstall'] : []),
    ...args.extra_args,
    ...wanted.flatMap(({ text }) => (editable && state !== 'absent' ? ['-e', text] : [text])),
    ...(requirements ? ['-r', requirements] : []),
  ];
}

/** Only pip knows whether all that a package depends on is there, so it is always run, and says what it did. */
async function apply(
  writer: HostWriter,
  program: readonly string[],
  words: readonly string[],
  wanted: readonly Requirement[],
  args: PipArguments,
): Promise<Fields> {
  const cmd = [...program, ...words];
  // pip installs from a repository anew each time, so only the lists before and after tell whether anything changed.
  // The same goes for a pip that is told to say nothing.
  const isQuiet = args.extra_args.some((word) => /^(-q+|--quiet)$/.test(word));
  const fetchesAnew =
    args.state === 'present' && (wanted.length === 0 || wanted.some(({ text }) => /^(git|hg|svn|bzr)\+/.test(text)));
  const comparesLists = isQuiet || fetchesAnew;
  const before = comparesLists ? await listPackages(writer, program, args) : undefined;
  // The task's environment or pip.conf could silence what tells a change.
  const environment = {
    LC_ALL: 'C.UTF-8',
    PIP_QUIET: '0',
    ...(args.break_system_packages && { PIP_BREAK_SYSTEM_PACKAGES: '1' }),
  };
  // A package's build may call the tools of its virtual environment.
  const path = args.virtualenv ? sh`export PATH=${posix.dirname(program[0] ?? '')}:"$PATH";` : sh``;
  const outcome = await writer.run(sh`${withUmask(args)} ${path} exec ${cmd}`, {
    cwd: args.chdir ?? SAFE_FOLDER,
    environment,
  });
  const stdout = stdoutOf(cmd, outcome);
  const mayHaveChanged = /^\s*Successfully (un)?installed/m.test(stdout) || (comparesLists && stdout.trim() === '');
  const changed = mayHaveChanged && (before === undefined || before !== (await listPackages(writer, program, args)));
  return { changed, cmd, stdout, stderr: outcome.stderr.toString() };
}

/** What the list of installed packages cannot settle counts as a change. */
async function predict(
  reader: HostReader,
  program: readonly string[],
  wanted: readonly Requirement[],
  args: PipArguments,
): Promise<Fields> {
  if (args.requirements || args.extra_args.length > 0 || args.state === 'latest' || args.state === 'forcereinstall')
    return {};
  const [stdout, { satisfies }] = await Promise.all([
    listPackages(reader, program, args),
    import('@renovatebot/pep440'),
  ]);
  const installed = parseFreeze(stdout);
  const isSettled = ({ project, specifier }: Requirement): boolean => {
    const version = installed.get(project ?? '');
    if (args.state === 'absent') return project !== undefined && version === undefined;
    return version !== undefined && (!specifier || satisfies(version, specifier, { prereleases: true }));
  };
  return { changed: !wanted.every(isSettled), cmd: [...program, ...LIST].join(' '), stdout, stderr: '' };
}

async function listPackages(reader: HostReader, program: readonly string[], { chdir }: PipArguments): Promise<string> {
  const cmd = [...program, ...LIST];
  const environment = { PIP_DISABLE_PIP_VERSION_CHECK: '1' };
  return stdoutOf(cmd, await reader.query(cmd, { cwd: chdir ?? SAFE_FOLDER, environment }));
}

function stdoutOf(cmd: readonly string[], outcome: CommandResult): string {
  if (outcome.code === 0) return stdoutText(outcome);
  const missing = missingProgram(outcome);
  if (missing !== undefined)
    throw new NothingChanged(`the host has no program "${missing}": pip needs to be installed`, { cmd });
  throw new ModuleFailure(`stdout: ${outcome.stdout}\n:stderr: ${outcome.stderr}`, { cmd });
}
