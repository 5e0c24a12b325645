import { isDeepStrictEqual } from 'node:util';
import { toText } from '../../values/print.js';
import { arg, type ArgumentsOf } from '../arguments.js';
import { defineModule } from '../module.js';
import { differing, lacking, mountText, restartDifference, servesVolume, type Difference } from './differences.js';
import { inspectSituation, type Container, type Image } from './inspect.js';
import { planContainer } from './plan.js';
import { parsePort, portText, publishedPorts, servesPort } from './ports.js';
import { textsOf, type Wanted } from './wanted.js';

const ARGUMENTS = {
  name: arg.string(),
  image: arg.string().optional(),
  state: arg.oneOf('absent', 'present', 'stopped', 'started', 'created').default('started'),
  // Text is split at spaces, whatever quotes it holds, as in Ansible.
  command: arg
    .custom('list or string', (value) =>
      Array.isArray(value) ? value.map(toText) : (toText(value).match(/\S+/g) ?? []),
    )
    .optional(),
  env: arg.dict().optional(),
  publish: arg.list(arg.string()).alias('ports', 'published', 'published_ports').optional(),
  volume: arg.list(arg.string()).alias('volumes').optional(),
  label: arg.dict().alias('labels').optional(),
  network: arg.list(arg.string()).alias('net', 'network_mode').optional(),
  restart_policy: arg.string().optional(),
  recreate: arg.boolean().default(false),
  force_restart: arg.boolean().alias('restart').default(false),
  executable: arg.string().default('podman'),
};

/** Holds the names of the variables that a task gave, which are otherwise lost among the image's and podman's own. */
const GIVEN_VARIABLES = 'conn3x.env';

export const podmanContainer = defineModule({
  name: 'containers.podman.podman_container',
  args: ARGUMENTS,

  inspect: (args, reader) => inspectSituation(wantedOf(args), reader),

  plan(args, situation, { reapply }) {
    const { wanted, container, image } = situation;
    const isCompared =
      container && wanted.image !== undefined && (wanted.state === 'started' || wanted.state === 'present');
    const differences = isCompared
      ? [
          ...surplus(wanted, container.fields, image),
          ...lacking(wanted, container.fields, image),
          ...restartDifference(container.fields, wanted.restartPolicy ?? 'no'),
          ...networkDifference(args.network ?? [], container.fields),
        ]
      : [];
    const { action, changes } = planContainer(situation, differences, reapply);
    const done = action === 'created' && wanted.state === 'started' ? 'started' : action;
    const result = {
      actions: done === undefined ? [] : [`${done} ${wanted.name}`],
      container: (action === 'deleted' ? undefined : container?.value) ?? {},
    };
    return { result, changes };
  },
});

function wantedOf(args: ArgumentsOf<typeof ARGUMENTS>): Wanted {
  const environment = textsOf(args.env);
  const names = encodeURIComponent([...(environment?.keys() ?? [])].join('='));
  return {
    client: args.executable,
    name: args.name,
    state: args.state === 'created' ? 'present' : args.state,
    image: args.image,
    command: args.command,
    environment,
    labels: textsOf(args.label),
    ports: args.publish,
    volumes: args.volume,
    restartPolicy: args.restart_policy,
    recreate: args.recreate,
    restart: args.force_restart,
    staysUp: true,
    flags: [
      ...(args.network ?? []).map((network) => `--network=${network}`),
      ...(names ? [`--annotation=${GIVEN_VARIABLES}=${names}`] : []),
    ],
    connections: [],
  };
}

/** What the container has and the task no longer asks for. Unlike `docker_container`, this module takes it away. */
function surplus(wanted: Wanted, container: Container, image: Image | undefined): Difference[] {
  const { Cmd, Labels, Annotations } = container.Config;
  const ports = (wanted.ports ?? []).flatMap(parsePort);
  const variables = [
    ...decodeURIComponent(Annotations?.[GIVEN_VARIABLES] ?? '').split('='),
    ...createdWith(container, '--env').map((pair) => pair.replace(/=.*/s, '')),
  ];
  const labels = createdWith(container, '--label').map((pair) => pair.replace(/=.*/s, ''));
  const extra = {
    env: variables.filter((name) => name !== '' && !wanted.environment?.has(name)),
    labels: labels.filter((key) => Labels?.[key] !== undefined && !wanted.labels?.has(key)),
    ports: publishedPorts(container)
      .filter((actual) => !ports.some((port) => servesPort(actual, port)))
      .map(portText),
    volumes: (container.Mounts ?? [])
      .filter((mount) => !/^[\da-f]{64}$/.test(mount.Name ?? ''))
      .filter((mount) => !wanted.volumes?.some((volume) => servesVolume(mount, volume)))
      .map(mountText),
  };
  const usesImageCommand = image && !wanted.command?.length && createdWith(container, '--entrypoint').length === 0;
  return [
    ...Object.entries(extra).flatMap(([setting, before]) => differing(setting, before, [])),
    ...(usesImageCommand ? differing('command', Cmd ?? [], image.Config?.Cmd ?? []) : []),
  ];
}

/** The default network is a matter of the host's settings, so only the command line tells whether one was chosen. */
function networkDifference(networks: readonly string[], container: Container): Difference[] {
  const sorted = (values: readonly string[]): string[] => values.flatMap((value) => value.split(',')).sort();
  const chosen = [...createdWith(container, '--network'), ...createdWith(container, '--net')];
  if (chosen.length > 0 || networks.length === 0) return differing('network', sorted(chosen), sorted(networks));
  const isMode = networks.length === 1 && networks[0] === container.HostConfig.NetworkMode;
  return isMode
    ? []
    : differing('network', sorted(Object.keys(container.NetworkSettings?.Networks ?? {})), sorted(networks));
}

/** The values of a flag in the command line that made the container, before the container's own command. */
function createdWith({ Config }: Container, flag: string): string[] {
  const [line, command] = [Config.CreateCommand ?? [], Config.Cmd ?? []];
  const endsWithCommand = command.length > 0 && isDeepStrictEqual(line.slice(-command.length), command);
  const words = endsWithCommand ? line.slice(0, -command.length) : line;
  return words.flatMap((word, at) => {
    if (word === flag) return words.slice(at + 1, at + 2);
    return word.startsWith(`${flag}=`) ? [word.slice(flag.length + 1)] : [];
  });
}
