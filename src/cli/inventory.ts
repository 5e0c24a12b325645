import { helpText, parseCommandLine } from './flags/parse.js';
import { INVENTORY_COMMAND } from './inventory/flags.js';
import { main, OptionsError, print, UsageError, warn } from './main.js';
import { introduction } from './introduction.js';
import { settingsOf } from './playbook-settings.js';
import { versionText } from './version.js';

void main(async () => {
  const { name } = INVENTORY_COMMAND;
  const line = parseCommandLine(INVENTORY_COMMAND, process.argv.slice(2));
  if (line.has('help')) return print(helpText(INVENTORY_COMMAND));
  // Every user of the machine can read the process list, and `-e` may hold secrets.
  process.title = name;
  const settings = settingsOf(line.withFlagsOf(), warn);
  if (line.has('version')) return print(`${versionText(name, settings)}\n`);
  if (line.operands.length > 1) throw new UsageError('name at most one group');
  if ((['list', 'host', 'graph'] as const).filter((action) => line.has(action)).length !== 1) {
    throw new OptionsError('give exactly one of --list, --host and --graph', {
      hint: `${name} --help lists the flags`,
    });
  }
  process.stderr.write(
    introduction(name, settings)
      .map((text) => `${text}\n`)
      .join(''),
  );
  const { showInventory } = await import('./inventory/show.js');
  return showInventory(line, settings);
});
