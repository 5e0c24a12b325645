import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { eventually } from '../hosts.js';
import { temporaryFolder } from '../project.js';
import { isInstalled, PODMAN_ENV } from './programs.js';

/** An engine for the real docker client: podman speaks its protocol. `env` points the client at it. */
export async function startDockerEngine() {
  if (!isInstalled('docker')) throw new Error('The system tests need: the docker client (.ci/run fetches one)');
  const socket = `${temporaryFolder()}/socket`;
  const service = spawn('podman', ['system', 'service', '--time=0', `unix://${socket}`], {
    stdio: 'ignore',
    env: { ...process.env, ...PODMAN_ENV },
  });
  await eventually(() => existsSync(socket));
  return { env: { DOCKER_HOST: `unix://${socket}` }, stop: () => service.kill() };
}
