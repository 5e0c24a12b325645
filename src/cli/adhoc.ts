import { AD_HOC_COMMAND } from './adhoc/flags.js';
import { helpText, parseCommandLine } from './flags/parse.js';
import { main, print, UsageError, warn } from './main.js';
import { settingsOf } from './playbook-settings.js';
import { versionText } from './version.js';

void main(async () => {
  const { name } = AD_HOC_COMMAND;
  const line = parseCommandLine(AD_HOC_COMMAND, process.argv.slice(2));
  if (line.has('help')) return print(helpText(AD_HOC_COMMAND));
  // Every user of the machine can read the process list, and `-a` and `-e` may hold secrets.
  process.title = [name, ...line.operands].join(' ');
  const settings = settingsOf(line.withFlagsOf(), warn);
  if (line.has('version')) return print(`${versionText(name, settings)}\n`);
  const [pattern, stray] = line.operands;
  if (pattern === undefined)
    throw new UsageError('name the hosts to run on', { hint: `${name} --help lists the flags` });
  if (stray !== undefined) {
    throw new UsageError('give one host pattern', {
      hint: `join patterns with commas, and quote the arguments of the module: ${name} web,db -a 'df -h'`,
    });
  }
  const { runAdHoc } = await import('./adhoc/run.js');
  return runAdHoc(pattern, line, settings);
});
