import { helpText, parseCommandLine } from './flags/parse.js';
import { main, print, UsageError, warn } from './main.js';
import { PLAYBOOK_COMMAND } from './playbook-flags.js';
import { settingsOf } from './playbook-settings.js';
import { hideExtraVars } from './repeat-command.js';
import { versionText } from './version.js';

void main(async () => {
  const line = parseCommandLine(PLAYBOOK_COMMAND, process.argv.slice(2));
  if (line.has('help')) return print(helpText(PLAYBOOK_COMMAND));
  hideExtraVars(line);
  const settings = settingsOf(line, warn);
  if (line.has('version')) return print(`${versionText(PLAYBOOK_COMMAND.name, settings)}\n`);
  if (line.operands.length === 0) {
    throw new UsageError('name a playbook to run', { hint: `${PLAYBOOK_COMMAND.name} --help lists the flags` });
  }
  const { runCommandLine } = await import('./playbook-run.js');
  return runCommandLine(line, settings);
});
