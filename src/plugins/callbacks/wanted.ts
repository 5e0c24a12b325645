import { followedVersion } from '../../config/followed-version.js';
import type { Settings } from '../../config/settings.js';
import { sourceOf } from '../../modules/python-plugins.js';
import type { PluginSearch } from '../search.js';

const NATIVE_STDOUT = /^((ansible\.(builtin|legacy)\.)?(default|minimal|oneline)|awx_display)$/;
const LAST_WITH_WHITELIST = 14;
/** A file that says either of these runs only if a setting names it. */
const WAITS_TO_BE_NAMED = /^\s+CALLBACK_(TYPE\s*=\s*["']stdout["']|NEEDS_(ENABLED|WHITELIST)\s*=\s*True)/m;

/** The Python callbacks that a run may have to load. */
export interface WantedCallbacks {
  readonly stdout: string | null;
  /** Files beside the playbooks and roles, or on the configured path. */
  readonly own: readonly string[];
  readonly enabled: readonly string[];
}

export function wantedCallbacks(settings: Settings, search: PluginSearch): WantedCallbacks {
  const { stdoutCallback, callbacksEnabled, callbackWhitelist } = settings;
  const usesOldName =
    callbacksEnabled.length === 0 &&
    callbackWhitelist.length > 0 &&
    followedVersion(settings).minor <= LAST_WITH_WHITELIST;
  const isReplaced = stdoutCallback !== 'awx_display' && search.definers('callback', stdoutCallback).length > 0;
  const own = search
    .ownFiles('callback')
    .filter(({ name }) => name !== 'awx_display')
    .filter((file) => /\bCallbackModule\b/.test(sourceOf(file)) && !WAITS_TO_BE_NAMED.test(sourceOf(file)));
  return {
    stdout: NATIVE_STDOUT.test(stdoutCallback) && !isReplaced ? null : stdoutCallback,
    own: [...new Set(own.map(({ name }) => name))].toSorted(),
    enabled: (usesOldName ? callbackWhitelist : callbacksEnabled).filter((name) => !NATIVE_STDOUT.test(name)),
  };
}

export function namesOf({ stdout, own, enabled }: WantedCallbacks): string[] {
  return [...new Set([...(stdout === null ? [] : [stdout]), ...own, ...enabled])];
}
