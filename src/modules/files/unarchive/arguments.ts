import { arg, type ArgumentsOf } from '../../arguments.js';
import { FILE_ATTRIBUTE_ARGUMENTS } from '../attributes.js';

export const UNARCHIVE_ARGUMENTS = {
  ...FILE_ATTRIBUTE_ARGUMENTS,
  src: arg.string(),
  dest: arg.path(),
  remote_src: arg.boolean().optional(),
  copy: arg.boolean().optional(),
  decrypt: arg.boolean().default(true),
  validate_certs: arg.boolean().default(true),
  creates: arg.path().optional(),
  include: arg.list(arg.string()).default([]),
  exclude: arg.list(arg.string()).default([]),
  extra_opts: arg.list(arg.string()).default([]),
  keep_newer: arg.boolean().default(false),
  list_files: arg.boolean().default(false),
  // It tunes how Ansible's Python reads files, and changes no outcome.
  io_buffer_size: arg.integer().optional(),
};

export type UnarchiveArguments = ArgumentsOf<typeof UNARCHIVE_ARGUMENTS>;
