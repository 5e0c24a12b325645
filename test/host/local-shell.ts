import { type AccessOptions, HostAccess } from '../../src/host/host-access.js';
import { Session } from '../../src/host/shell/session.js';
import { Shell } from '../../src/host/shell/shell.js';
import { openProcess } from '../../src/transport/process.js';

/** Access to the controller through a chosen shell. */
export function localShell(words: string[], env: () => NodeJS.ProcessEnv = () => process.env) {
  const start = () =>
    new Session(async (endRelays) => {
      const shell = new Shell(await openProcess(words, { env: env() }), endRelays);
      await shell.start({ token: 'token', seconds: 30 });
      return shell;
    });
  let session = start();
  const reset = () => {
    session.end();
    session = start();
  };
  return {
    host: (options: AccessOptions = {}) =>
      new HostAccess({ session: () => session, releaseAccounts: async () => {}, reset }, options),
    reset,
  };
}
