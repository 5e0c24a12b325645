import type { HostWriter } from '../../host/access.js';
import { succeeded } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { NothingChanged } from '../module.js';
import { complaintOf } from '../system/programs.js';
import type { Wanted } from './wanted.js';

export async function runClient({ client }: Wanted, words: readonly string[], writer: HostWriter): Promise<void> {
  succeeded(await writer.run([client, ...words]), `${client} ${words[0]} ${words.at(-1)}`);
}

/** What the engine cannot change in place is an error. A new container in its stead would lose the old one's data. */
export async function amendContainer(
  { client, name }: Wanted,
  commands: readonly (readonly string[])[],
  writer: HostWriter,
): Promise<void> {
  for (const words of commands) succeeded(await writer.run([client, ...words]), `updating ${name}`);
}

export async function pullImage({ client }: Wanted, image: string, writer: HostWriter): Promise<void> {
  const outcome = await writer.run([client, 'pull', '--quiet', '--', image]);
  if (outcome.code !== 0) throw new NothingChanged(`${client} pull ${image} failed: ${complaintOf(outcome).trim()}`);
}

export async function removeContainer({ client, name }: Wanted, id: string, writer: HostWriter): Promise<void> {
  // Docker's `rm --force` gives the program no time to end. A container made with `--rm` goes when it stops.
  await writer.run([client, 'stop', id]);
  const outcome = await writer.run([client, 'rm', '--force', id]);
  if (!/no such container|already in progress/i.test(outcome.stderr.toString())) succeeded(outcome, `removing ${name}`);
}

/** Variables may be secret, so no command line holds their values. */
export async function createContainer(wanted: Wanted, image: string, writer: HostWriter): Promise<void> {
  const { client, name, labels = [], ports = [], volumes = [], restartPolicy, command = [] } = wanted;
  const variables = [...(wanted.environment ?? [])];
  // A file of variables cannot hold a line break. The client takes those values from its own environment.
  const ofManyLines = variables.filter(([, value]) => /[\r\n]/.test(value));
  const file = variables.filter((pair) => !ofManyLines.includes(pair)).map((pair) => `${pair.join('=')}\n`);
  const words = [
    `--name=${name}`,
    ...ofManyLines.map(([key]) => `--env=${key}`),
    ...Array.from(labels, (pair) => `--label=${pair.join('=')}`),
    ...ports.map((port) => `--publish=${port.trim()}`),
    ...volumes.map((volume) => `--volume=${volume}`),
    ...(restartPolicy === undefined ? [] : [`--restart=${restartPolicy}`]),
    ...wanted.flags,
    '--',
    image,
    ...command,
  ];
  const script =
    file.length === 0
      ? [client, 'create', ...words]
      : sh`file=$(mktemp) || exit
          cat >"$file" && ${client} create --env-file="$file" ${words}
          code=$?; rm -f "$file"; exit $code`;
  const options = { stdin: file.join(''), environment: Object.fromEntries(ofManyLines) };
  succeeded(await writer.run(script, options), `creating ${name}`);
  for (const connection of wanted.connections)
    await runClient(wanted, ['network', 'connect', ...connection, name], writer);
}
