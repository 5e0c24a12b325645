import type { Environment } from '../../config/setting-types.js';

/** The folder in which ansible-runner collects this job's events, if it started us. */
export function runnerArtifacts(env: Environment): string | undefined {
  return env['ANSIBLE_STDOUT_CALLBACK'] === 'awx_display' ? env['AWX_ISOLATED_DATA_DIR'] : undefined;
}
