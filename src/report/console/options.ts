import type { Settings } from '../../config/settings.js';

/** The options of Ansible's default callback, and what the console must know of the command line. */
export interface ConsoleOptions extends Pick<
  Settings,
  | 'verbosity'
  | 'displayOkHosts'
  | 'displaySkippedHosts'
  | 'displayFailedStderr'
  | 'checkModeMarkers'
  | 'showCustomStats'
  | 'showPerHostStart'
  | 'showTaskPathOnFailure'
  | 'callbackResultFormat'
  | 'diffContext'
> {
  /** The whole run is in check mode. */
  readonly check: boolean;
}
