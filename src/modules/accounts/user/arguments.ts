import type { Rule } from '../../argument-rules.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { nameArgument } from '../../system/programs.js';

export const USER_ARGUMENTS = {
  name: nameArgument().alias('user'),
  state: arg.oneOf('absent', 'present').default('present'),
  uid: arg.integer().optional(),
  uid_min: arg.integer().optional(),
  uid_max: arg.integer().optional(),
  non_unique: arg.boolean().default(false),
  group: nameArgument().optional(),
  groups: arg.list(nameArgument()).optional(),
  append: arg.boolean().default(false),
  comment: arg.string().optional(),
  shell: arg.path().optional(),
  system: arg.boolean().default(false),
  seuser: arg.string().optional(),
  local: arg.boolean().default(false),
  force: arg.boolean().default(false),
  remove: arg.boolean().default(false),

  home: arg.path().optional(),
  create_home: arg.boolean().default(true).alias('createhome'),
  move_home: arg.boolean().default(false),
  skeleton: arg.string().optional(),
  umask: arg.string().optional(),

  password: arg.string().optional().secret(),
  update_password: arg.oneOf('always', 'on_create').default('always'),
  password_lock: arg.boolean().optional(),
  expires: arg.float().optional(),
  password_expire_min: arg.integer().optional(),
  password_expire_max: arg.integer().optional(),
  password_expire_warn: arg.integer().optional(),
  password_expire_account_disable: arg.integer().optional(),

  generate_ssh_key: arg.boolean().default(false),
  ssh_key_type: arg.string().default('rsa'),
  ssh_key_bits: arg.integer().default(0),
  ssh_key_file: arg.path().optional(),
  ssh_key_comment: arg.string().optional(),
  ssh_key_passphrase: arg.string().optional().secret(),

  // The manual gives these a meaning only on macOS, the BSDs and Solaris.
  hidden: arg.boolean().optional(),
  login_class: arg.string().optional(),
  authorization: arg.string().optional(),
  profile: arg.string().optional(),
  role: arg.string().optional(),
};

export type UserArguments = ArgumentsOf<typeof USER_ARGUMENTS>;

export const USER_RULES: readonly Rule[] = [
  ({ values, given }) => {
    const name = ['umask', 'uid_min', 'uid_max'].find((candidate) => given.has(candidate));
    return values.local && name ? `'${name}' can not be used with 'local'` : undefined;
  },
  // chpasswd reads a line for each user, and ssh-keygen one for the passphrase.
  ({ values }) =>
    /[:\n]/.test(String(values.password ?? ''))
      ? 'password must be a hash, which holds no colon or line break'
      : undefined,
  ({ values }) =>
    /[\r\n]/.test(String(values.ssh_key_passphrase ?? '')) ? 'ssh_key_passphrase must be one line' : undefined,
];

/** The groups that the task lists, each item of which may itself be a list with commas. */
export function listedGroups({ groups }: UserArguments): string[] | undefined {
  return groups?.flatMap((item) => item.split(',').map((name) => name.trim())).filter(Boolean);
}
