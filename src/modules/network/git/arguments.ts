import { UserError } from '../../../errors/user-error.js';
import { toText } from '../../../values/print.js';
import type { Value } from '../../../values/value.js';
import { rule, type Rule } from '../../argument-rules.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { nameArgument } from '../../system/programs.js';

export const GIT_ARGUMENTS = {
  repo: nameArgument().alias('name'),
  dest: arg.path().optional(),
  version: nameArgument().default('HEAD'),
  remote: nameArgument().default('origin'),
  refspec: nameArgument().optional(),
  reference: arg.string().optional(),
  depth: arg.integer().optional(),
  single_branch: arg.boolean().default(false),
  bare: arg.boolean().default(false),
  separate_git_dir: arg.path().optional(),
  clone: arg.boolean().default(true),
  update: arg.boolean().default(true),
  force: arg.boolean().default(false),
  recursive: arg.boolean().default(true),
  track_submodules: arg.boolean().default(false),
  verify_commit: arg.boolean().default(false),
  gpg_allowlist: arg.list(arg.string()).default([]).alias('gpg_whitelist'),
  accept_hostkey: arg.boolean().default(false),
  accept_newhostkey: arg.boolean().default(false),
  key_file: arg.path().optional(),
  ssh_opts: arg.string().optional(),
  executable: arg.path().default('git'),
  umask: arg.custom('octal text', toUmask).optional(),
  archive: arg.path().optional(),
  archive_prefix: arg.string().optional(),
};

export type GitArguments = ArgumentsOf<typeof GIT_ARGUMENTS>;

export const GIT_RULES: readonly Rule[] = [
  rule.exclusive('separate_git_dir', 'bare'),
  rule.exclusive('accept_hostkey', 'accept_newhostkey'),
  rule.requiredBy('archive_prefix', 'archive'),
  ({ values }) =>
    !values.dest && values.clone ? 'the destination directory must be specified unless clone=no' : undefined,
];

function toUmask(value: Value): string {
  if (typeof value === 'string' && /^[0-7]{1,4}$/.test(value)) return value;
  throw new UserError(`must be an octal number in quotes, got: ${toText(value)}`);
}
