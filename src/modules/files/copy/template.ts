import { basename } from 'node:path';
import { UserError } from '../../../errors/user-error.js';
import { requireFile } from '../../../template/search-path.js';
import { toText } from '../../../values/print.js';
import type { Value } from '../../../values/value.js';
import { arg } from '../../arguments.js';
import { defineModule, ModuleFailure } from '../../module.js';
import { encodingNamed } from '../../../values/encoding.js';
import { DESTINATION_ARGUMENTS, inspectDestination, planTransfer, type Transfer } from './destination.js';
import { localMode } from './local-source.js';

export const template = defineModule({
  name: 'ansible.builtin.template',
  args: {
    ...DESTINATION_ARGUMENTS,
    src: arg.string().default(''),
    // Ansible hands these on to `copy`, where they mean nothing for a rendered text.
    decrypt: arg.boolean().optional(),
    local_follow: arg.boolean().optional(),
    remote_src: arg.boolean().default(false),
    output_encoding: arg.string().default('utf-8'),
    newline_sequence: arg.custom('\\n | \\r | \\r\\n', toNewline).optional(),
    trim_blocks: arg.boolean().optional(),
    lstrip_blocks: arg.boolean().optional(),
    block_start_string: arg.string().optional(),
    block_end_string: arg.string().optional(),
    variable_start_string: arg.string().optional(),
    variable_end_string: arg.string().optional(),
    comment_start_string: arg.string().optional(),
    comment_end_string: arg.string().optional(),
  },

  async inspect(args, reader, task): Promise<Transfer> {
    if (!args.src || !args.dest) throw new ModuleFailure('src and dest are required');
    if (args.remote_src) throw new ModuleFailure('remote_src cannot be true: a template is read on the controller');
    const path = requireFile(task.templater, 'templates', args.src);
    const names = new Map(Object.entries({ template_path: args.src, template_destpath: args.dest }));
    const syntax = {
      newlineSequence: args.newline_sequence,
      trimBlocks: args.trim_blocks,
      lstripBlocks: args.lstrip_blocks,
      blockStart: args.block_start_string,
      blockEnd: args.block_end_string,
      variableStart: args.variable_start_string,
      variableEnd: args.variable_end_string,
      commentStart: args.comment_start_string,
      commentEnd: args.comment_end_string,
    };
    const text = await task.evaluate(() => task.templater.with(names).renderFile(path, syntax));
    const content = encodingNamed(args.output_encoding || undefined).encode(text);
    const file = await inspectDestination(args, basename(path), reader, task);
    return { source: { content, path, mode: localMode(path) }, file };
  },

  plan: (args, transfer, task) => planTransfer(args, transfer, task),
});

/** In plain or single-quoted YAML the backslashes arrive as they were typed. */
function toNewline(value: Value): string {
  const newline = toText(value).replace('\\r', '\r').replace('\\n', '\n');
  if (!['\n', '\r', '\r\n'].includes(newline)) throw new UserError('needs to be one of: \\n, \\r or \\r\\n');
  return newline;
}
