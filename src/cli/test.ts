import { loadSettings } from '../config/settings.js';
import { helpText, parseCommandLine } from './flags/parse.js';
import { Interrupted, main, print, warn } from './main.js';
import { TEST_COMMAND } from './test-flags.js';
import { testRequest } from './test-request.js';
import { versionText } from './version.js';

void main(async () => {
  const words = process.argv.slice(2);
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const line = parseCommandLine(TEST_COMMAND, words.slice(0, end));
  const place = { env: process.env, cwd: process.cwd() };
  if (line.has('help')) return print(helpText(TEST_COMMAND));
  if (line.has('version'))
    return print(`${versionText(TEST_COMMAND.name, loadSettings({ flags: {}, ...place, warn }))}\n`);
  const request = testRequest(line, words.slice(end + 1), place, interruption());
  const { testRole } = await import('../role-test/test-role.js');
  return testRole(request);
});

/** Instances are disposable, so the first signal ends the tasks in them. A later one does not stop their removal. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  let count = 0;
  const interrupt = (): void => {
    if (++count === 2) warn('Still cleaning up. Interrupt again to leave that to "conn3x-test destroy".');
    if (count > 2) process.exit(new Interrupted().exitCode);
    controller.abort(new Interrupted());
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt).on('SIGHUP', interrupt);
  return controller.signal;
}
