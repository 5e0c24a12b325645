import { optional, setting } from '../definition.js';
import { boolean, integer, list, string } from '../setting-types.js';

export const RUN_SETTINGS = {
  forks: setting(integer, '5', {
    flag: '--forks',
    keys: ['defaults.forks'],
    variables: ['ANSIBLE_FORKS'],
    ansibleName: 'DEFAULT_FORKS',
    meaning:
      'Hosts that run a task at the same time. Unset, it limits only changes and commands, and up to 64 hosts are read at once.',
  }),
  strategy: setting(string, 'linear', {
    keys: ['defaults.strategy'],
    variables: ['ANSIBLE_STRATEGY'],
    ansibleName: 'DEFAULT_STRATEGY',
    meaning: 'Strategy of plays that name none.',
  }),
  anyErrorsFatal: setting(boolean, 'false', {
    keys: ['defaults.any_errors_fatal'],
    variables: ['ANSIBLE_ANY_ERRORS_FATAL'],
    ansibleName: 'ANY_ERRORS_FATAL',
    meaning: 'A failure on one host ends the play for all.',
  }),
  taskTimeout: setting(integer, '0', {
    keys: ['defaults.task_timeout'],
    variables: ['ANSIBLE_TASK_TIMEOUT'],
    ansibleName: 'TASK_TIMEOUT',
    meaning: 'Seconds that a task may take; 0 is no limit.',
  }),
  pollInterval: setting(integer, '15', {
    keys: ['defaults.poll_interval'],
    variables: ['ANSIBLE_POLL_INTERVAL'],
    ansibleName: 'DEFAULT_POLL_INTERVAL',
    meaning: 'Seconds between polls of an async task.',
  }),
  tagsRun: setting(list, '', {
    flag: '--tags',
    keys: ['tags.run'],
    variables: ['ANSIBLE_RUN_TAGS'],
    ansibleName: 'TAGS_RUN',
    meaning: 'Tags to run.',
  }),
  tagsSkip: setting(list, '', {
    flag: '--skip-tags',
    keys: ['tags.skip'],
    variables: ['ANSIBLE_SKIP_TAGS'],
    ansibleName: 'TAGS_SKIP',
    meaning: 'Tags to skip.',
  }),
  noLog: setting(boolean, 'false', {
    keys: ['defaults.no_log'],
    variables: ['ANSIBLE_NO_LOG'],
    ansibleName: 'DEFAULT_NO_LOG',
    meaning: 'Hides the results of every task.',
  }),
  invalidTaskAttributeFailed: setting(boolean, 'true', {
    keys: ['defaults.invalid_task_attribute_failed'],
    variables: ['ANSIBLE_INVALID_TASK_ATTRIBUTE_FAILED'],
    ansibleName: 'INVALID_TASK_ATTRIBUTE_FAILED',
    meaning: 'An unknown task keyword is an error, not a warning.',
  }),
  forceHandlers: setting(boolean, 'false', {
    flag: '--force-handlers',
    keys: ['defaults.force_handlers'],
    variables: ['ANSIBLE_FORCE_HANDLERS'],
    ansibleName: 'DEFAULT_FORCE_HANDLERS',
    meaning: 'Runs notified handlers on hosts that failed.',
  }),
  errorOnMissingHandler: setting(boolean, 'true', {
    keys: ['defaults.error_on_missing_handler'],
    variables: ['ANSIBLE_ERROR_ON_MISSING_HANDLER'],
    ansibleName: 'ERROR_ON_MISSING_HANDLER',
    meaning: 'Notifying an unknown handler is an error, not a warning.',
  }),
  durableHandlers: optional(boolean, {
    flag: '--durable-handlers',
    keys: ['conn3x.durable_handlers'],
    variables: ['CONN3X_DURABLE_HANDLERS'],
    meaning:
      'Unset, hosts keep owed handlers where they can. If true, a task fails where they cannot. If false, nothing is kept.',
  }),
  stateDir: optional(string, {
    keys: ['conn3x.state_dir'],
    variables: ['CONN3X_STATE_DIR'],
    meaning: 'Where hosts keep owed handlers. By default `/var/lib/conn3x` for root, and else `~/.local/state/conn3x`.',
  }),
  trackHandlers: setting(boolean, 'false', {
    flag: '--track-handlers',
    keys: ['conn3x.track_handlers'],
    variables: ['CONN3X_TRACK_HANDLERS'],
    meaning: 'Also runs a handler when its notifying tasks first reach a host.',
  }),
  strictHandlers: setting(boolean, 'false', {
    flag: '--strict-handlers',
    keys: ['conn3x.strict_handlers'],
    variables: ['CONN3X_STRICT_HANDLERS'],
    meaning: 'Treats handler warnings as errors.',
  }),
};
