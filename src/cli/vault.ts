import { loadSettings } from '../config/settings.js';
import { didYouMean } from '../errors/suggest.js';
import { helpText, parseCommandLine } from './flags/parse.js';
import { main, print, UsageError, warn } from './main.js';
import { ACTIONS } from './vault/actions.js';
import { requireFlagsOf, VAULT_COMMAND } from './vault/flags.js';
import { Passwords } from './vault/passwords.js';
import { versionText } from './version.js';

void main(async () => {
  const line = parseCommandLine(VAULT_COMMAND, process.argv.slice(2));
  if (line.has('help')) return print(helpText(VAULT_COMMAND));
  const settings = loadSettings({ flags: {}, env: process.env, cwd: process.cwd(), warn });
  if (line.has('version')) return print(`${versionText(VAULT_COMMAND.name, settings)}\n`);
  const [name = '', ...operands] = line.operands;
  const action = ACTIONS.get(name);
  if (action === undefined) {
    throw new UsageError(`name an action: ${[...ACTIONS.keys()].join(', ')}`, {
      hint: didYouMean(name, ACTIONS.keys()),
    });
  }
  requireFlagsOf(name, action.flags, line);
  await action.run({ operands, line, settings, passwords: new Passwords(line, settings) });
  return 0;
});
