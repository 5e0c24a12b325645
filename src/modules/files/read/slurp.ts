import { inspectFile, NULL_DEVICE } from '../../../host/files/inspect.js';
import { arg } from '../../arguments.js';
import { defineModule, ModuleFailure } from '../../module.js';

export const slurp = defineModule({
  name: 'ansible.builtin.slurp',
  args: { src: arg.path().alias('path') },

  inspect: ({ src }, reader) => inspectFile(reader, src, { follow: true, content: true }),

  plan({ src }, file) {
    const { status, accessError } = file;
    const content = file.path === NULL_DEVICE ? Buffer.alloc(0) : file.content;
    if (content)
      return { result: { content: content.toString('base64'), source: src, encoding: 'base64' }, changes: [] };
    if (!status && !accessError) throw new ModuleFailure(`File not found: ${src}`);
    if (status?.type === 'directory') throw new ModuleFailure(`Source is a directory and must be a file: ${src}`);
    if (status && status.type !== 'file')
      throw new ModuleFailure(`Source is a ${status.type} and must be a file: ${src}`);
    throw new ModuleFailure(`File is not readable: ${src}`);
  },
});
