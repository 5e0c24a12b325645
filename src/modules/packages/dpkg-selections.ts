import { stdoutText, succeeded } from '../../host/command-result.js';
import { arg } from '../arguments.js';
import { defineModule, ModuleFailure } from '../module.js';
import { DEFAULT_LOCK_SECONDS } from './apt/arguments.js';
import { printedBy, runApt } from './apt/run-apt.js';

export const dpkgSelections = defineModule({
  name: 'ansible.builtin.dpkg_selections',
  args: { name: arg.string(), selection: arg.oneOf('install', 'hold', 'deinstall', 'purge') },

  async inspect({ name, selection }, reader) {
    const outcome = /^[a-z\d][\w+.:-]*$/i.test(name) && (await reader.query(['dpkg', '--get-selections', name]));
    // dpkg exits with 0 for a package that it has never heard of.
    const current = outcome && /\s(\w+)$/m.exec(stdoutText(succeeded(outcome, "reading dpkg's selections")))?.[1];
    if (!current) throw new ModuleFailure(`Failed to find package '${name}' to perform selection '${selection}'.`);
    return current;
  },

  plan({ name, selection }, current, { reapply, signal }) {
    const result = { before: current, after: selection };
    if (current === selection && !reapply) return { result, changes: [] };
    const words = ['dpkg', '--set-selections'];
    const run = { lockSeconds: DEFAULT_LOCK_SECONDS, stdin: `${name} ${selection}\n`, signal };
    return {
      result,
      changes: [
        {
          summary: `mark ${name} as ${selection}`,
          diff: { before: `${current}\n`, after: `${selection}\n` },
          apply: async (writer) => void printedBy(words, await runApt(writer, words, run)),
        },
      ],
    };
  },
});
