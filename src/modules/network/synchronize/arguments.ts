import { arg, type ArgumentsOf } from '../../arguments.js';
import { flag } from '../../system/programs.js';

export const SYNCHRONIZE_ARGUMENTS = {
  src: arg.string(),
  dest: arg.string(),
  mode: arg.oneOf('pull', 'push').default('push'),

  archive: arg.boolean().default(true),
  recursive: arg.boolean().optional(),
  links: arg.boolean().optional(),
  perms: arg.boolean().optional(),
  times: arg.boolean().optional(),
  owner: arg.boolean().optional(),
  group: arg.boolean().optional(),
  copy_links: arg.boolean().default(false),
  dirs: arg.boolean().default(false),
  checksum: arg.boolean().default(false),
  compress: arg.boolean().default(true),
  delay_updates: arg.boolean().default(true),
  delete: arg.boolean().default(false),
  existing_only: arg.boolean().default(false),
  partial: arg.boolean().default(false),
  link_dest: arg.list(arg.path()).default([]),
  rsync_opts: arg.list(arg.string()).default([]),
  rsync_path: arg.string().optional(),
  rsync_timeout: arg.integer().default(0),

  dest_port: arg.integer().optional(),
  private_key: arg.string().optional(),
  set_remote_user: arg.boolean().default(true),
  ssh_connection_multiplexing: arg.boolean().default(false),
  use_ssh_args: arg.boolean().default(false),
  verify_host: arg.boolean().default(false),
};

export type SynchronizeArguments = ArgumentsOf<typeof SYNCHRONIZE_ARGUMENTS>;

const ARCHIVED = ['recursive', 'links', 'perms', 'times', 'owner', 'group'] as const;

/** The options of rsync that say what is copied, and how. */
export function transferOptions(args: SynchronizeArguments, isDryRun: boolean): string[] {
  const exceptions = ARCHIVED.filter((name) => args[name] === !args.archive);
  return [
    ...(args.delay_updates ? ['--delay-updates', '-F'] : []),
    ...flag('--compress', args.compress),
    ...flag(`--timeout=${args.rsync_timeout}`, args.rsync_timeout > 0),
    ...flag('--dry-run', isDryRun),
    ...flag('--delete-after', args.delete),
    ...flag('--existing', args.existing_only),
    ...flag('--checksum', args.checksum),
    ...flag('--copy-links', args.copy_links),
    ...flag('--archive', args.archive),
    ...exceptions.map((name) => (args.archive ? `--no-${name}` : `--${name}`)),
    ...flag('--dirs', args.dirs),
    ...flag('--partial', args.partial),
    // Without `-vv` rsync does not report the files that it links.
    ...(args.link_dest.length > 0 ? ['-H', '-vv', ...args.link_dest.map((path) => `--link-dest=${path}`)] : []),
  ];
}
