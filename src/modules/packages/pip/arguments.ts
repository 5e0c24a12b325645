import { UserError } from '../../../errors/user-error.js';
import { toText } from '../../../values/print.js';
import type { Value } from '../../../values/value.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { splitWords } from '../../../values/shell-words.js';

export const PIP_ARGUMENTS = {
  name: arg.list(arg.string()).optional(),
  version: arg.string().optional(),
  requirements: arg.string().optional(),
  state: arg.oneOf('absent', 'forcereinstall', 'latest', 'present').default('present'),
  virtualenv: arg.path().optional(),
  virtualenv_command: arg.path().default('virtualenv'),
  virtualenv_python: arg.string().optional(),
  virtualenv_site_packages: arg.boolean().default(false),
  extra_args: arg.custom('words', toWords).default([]),
  editable: arg.boolean().default(false),
  chdir: arg.path().optional(),
  executable: arg.path().optional(),
  umask: arg.custom('octal number', toUmask).optional(),
  break_system_packages: arg.boolean().default(false),
};

export type PipArguments = ArgumentsOf<typeof PIP_ARGUMENTS>;

export function toWords(value: Value): string[] {
  try {
    return splitWords(toText(value));
  } catch {
    throw new UserError(`has a quote that is not closed: ${toText(value)}`);
  }
}

function toUmask(value: Value): string {
  const text = toText(value);
  if (!/^[0-7]{1,4}$/.test(text)) throw new UserError(`must be an octal integer, got: ${text}`);
  return text;
}
