import type { Settings } from '../config/settings.js';
import type { RunRequest } from '../run/request.js';
import type { CommonFlag } from './common-flags.js';
import type { CommandLine } from './flags/parse.js';

/** What the flags that several commands share ask of a run. */
export function commonRequest(
  line: CommandLine<CommonFlag>,
  settings: Settings,
): Omit<RunRequest, 'playbooks' | 'onEvent'> {
  return {
    settings,
    limit: line.last('limit'),
    extraVars: line.all('extra-vars'),
    check: line.has('check'),
    diff: line.has('diff') || settings.diffAlways,
    vault: { ids: line.all('vault-id'), passwordFiles: line.all('vault-password-file'), ask: settings.askVaultPass },
    flushCache: line.has('flush-cache'),
    live: line.has('live'),
  };
}
