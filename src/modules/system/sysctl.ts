import type { HostReader, HostWriter } from '../../host/access.js';
import { operand } from '../../host/files/paths.js';
import { missingProgram } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { rule } from '../argument-rules.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { defineEdit } from '../files/edit/in-turn.js';
import { ModuleFailure, type Change, type Diff } from '../module.js';
import { attemptProgram, flag, lacksProgram, nameArgument, WITH_SBIN } from './programs.js';
import { readTextFile, writeLines } from './text-file.js';

const ARGUMENTS = {
  name: nameArgument().alias('key'),
  value: arg.custom('string', toSetting).optional().alias('val'),
  state: arg.oneOf('present', 'absent').default('present'),
  sysctl_file: arg.path().default('/etc/sysctl.conf'),
  sysctl_set: arg.boolean().default(false),
  reload: arg.boolean().default(true),
  ignoreerrors: arg.boolean().default(false),
};

type SysctlArguments = ArgumentsOf<typeof ARGUMENTS>;

export const sysctl = defineEdit({
  name: 'ansible.posix.sysctl',
  args: ARGUMENTS,
  rules: [
    rule.requiredIf('state', 'present', ['value']),
    ({ values }) => (values.name === '' ? 'name cannot be blank' : undefined),
    ({ values }) => (values.state === 'present' && values.value === '' ? 'value cannot be blank' : undefined),
    ({ values }) => (/[\r\n]/.test(String(values.value)) ? 'value must be one line' : undefined),
  ],

  async inspect(args, reader) {
    const [settings, running] = await Promise.all([readTextFile(reader, args.sysctl_file), runningValue(args, reader)]);
    return { settings, running };
  },

  plan(args, { settings, running }, task) {
    const name = args.name.trim();
    const value = args.state === 'present' ? args.value : undefined;
    const stored = settings.lines.map(parseLine).findLast((setting) => setting?.name === name)?.value;
    const rewrites = stored !== value || (task.reapply && value !== undefined);
    const hasDrifted = value !== undefined && (task.reapply || wordsOf(running) !== wordsOf(value));
    // Other settings of the file may be secret, as the key of TCP Fast Open is.
    const line = (text: string | undefined): string => (text === undefined ? '' : `${name}=${text}\n`);
    const diff = (): Diff => ({
      before: line(stored),
      after: line(value),
      beforeHeader: args.sysctl_file,
      afterHeader: args.sysctl_file,
    });
    const changes = [
      ...(args.sysctl_set && hasDrifted ? [setting(args, name, running, value)] : []),
      ...(rewrites ? [writeLines(settings, withSetting(settings.lines, name, value), task, { diff })] : []),
      ...(args.reload && (rewrites || hasDrifted) ? [reloading(args)] : []),
    ];
    return { result: {}, changes, managedFiles: [settings.file.path] };
  },
});

function toSetting(value: Value): string {
  const text = toText(value).trim();
  return /^(y|yes|on|true|t)$/i.test(text) ? '1' : /^(n|no|off|false|f)$/i.test(text) ? '0' : text;
}

async function runningValue({ name, state, reload, sysctl_set }: SysctlArguments, reader: HostReader): Promise<string> {
  if (state === 'absent' || !(reload || sysctl_set)) return '';
  const outcome = await reader.query(sh`${WITH_SBIN}; sysctl -e -n ${name.trim()}`);
  if (missingProgram(outcome)) throw lacksProgram('sysctl');
  return outcome.stdout.toString().trim();
}

/** The kernel prints tabs between the numbers of one value. */
function wordsOf(value: string): string {
  return value.split(/\s+/).join(' ');
}

function parseLine(line: string): { name: string; value: string } | undefined {
  const [, name, value = ''] = /^\s*([^#;=\s][^=]*)=(.*)$/s.exec(line) ?? [];
  return name === undefined ? undefined : { name: name.trim(), value: value.trim() };
}

/** Ansible also tidies the other settings. It keeps the first of two with one name, which we do not: the last is in force. */
function withSetting(lines: readonly string[], name: string, value: string | undefined): string[] {
  const entry = value === undefined ? [] : [`${name}=${value}`];
  const first = lines.findIndex((line) => parseLine(line)?.name === name);
  const tidied = lines.flatMap((line, at) => {
    const parsed = parseLine(line);
    if (parsed?.name === name) return at === first ? entry : [];
    return [parsed ? `${parsed.name}=${parsed.value}` : line.trim()];
  });
  return first < 0 ? [...tidied, ...entry] : tidied;
}

function setting(args: SysctlArguments, name: string, before: string, value: string): Change {
  return {
    summary: `set ${name} to ${value}`,
    diff: { before: `${name}=${before}\n`, after: `${name}=${value}\n` },
    apply: (writer) => runSysctl(writer, args, ['-w', `${name}=${value}`], `setting ${name} failed`),
  };
}

function reloading(args: SysctlArguments): Change {
  return {
    summary: `load ${args.sysctl_file}`,
    apply: (writer) => runSysctl(writer, args, ['-p', operand(args.sysctl_file)], 'Failed to reload sysctl'),
  };
}

// Some versions of sysctl exit with 0 after these.
const REFUSAL = /^sysctl: setting key "[^"]+": (Invalid argument|Read-only file system)$/m;

async function runSysctl(
  writer: HostWriter,
  args: SysctlArguments,
  words: readonly string[],
  failure: string,
): Promise<void> {
  const { code, stdout, stderr } = await attemptProgram(writer, {
    words: ['sysctl', ...flag('-e', args.ignoreerrors), ...words],
  });
  if (code !== 0 || REFUSAL.test(stderr.toString())) throw new ModuleFailure(`${failure}: ${stdout}${stderr}`);
}
