import { existsSync, readdirSync } from 'node:fs';
import type { Environment } from '../../config/setting-types.js';

/** The folder in which ansible-runner collects this job's events, if it started us. */
export function runnerArtifacts(env: Environment): string | undefined {
  return env['ANSIBLE_STDOUT_CALLBACK'] === 'awx_display' ? env['AWX_ISOLATED_DATA_DIR'] : undefined;
}

/** ansible-runner sets up a fact cache for every job. That we lack one is worth a warning only if it holds facts. */
export function withoutIdleFactCache(env: Environment): Environment {
  const folder = env['ANSIBLE_CACHE_PLUGIN_CONNECTION'];
  if (runnerArtifacts(env) === undefined || folder === undefined) return env;
  return existsSync(folder) && readdirSync(folder).length > 0 ? env : { ...env, ANSIBLE_CACHE_PLUGIN: undefined };
}
