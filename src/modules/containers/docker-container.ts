import { splitWords } from '../../values/shell-words.js';
import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import type { Dict, Value } from '../../values/value.js';
import { arg, toDict, toList, type ArgumentsOf } from '../arguments.js';
import { rule } from '../argument-rules.js';
import { defineModule, ModuleFailure } from '../module.js';
import { differing, lacking, restartDifference, type Difference } from './differences.js';
import { inspectContainer, inspectSituation, type Container } from './inspect.js';
import { planContainer } from './plan.js';
import { textsOf, type Wanted } from './wanted.js';

interface Network {
  readonly name: string;
  readonly aliases: readonly string[];
  readonly address: string | undefined;
}

const ARGUMENTS = {
  name: arg.string(),
  image: arg.string().optional(),
  state: arg.oneOf('absent', 'present', 'stopped', 'started').default('started'),
  command: arg.custom('list or string', toCommand).optional(),
  env: arg.dict().optional(),
  published_ports: arg.list(arg.string()).alias('ports').optional(),
  volumes: arg.list(arg.string()).optional(),
  labels: arg.dict().optional(),
  network_mode: arg.string().optional(),
  networks: arg.list(arg.custom('network', toNetwork)).optional(),
  restart_policy: arg.oneOf('no', 'on-failure', 'always', 'unless-stopped').optional(),
  restart_retries: arg.integer().optional(),
  recreate: arg.boolean().default(false),
  restart: arg.boolean().default(false),
};

type Arguments = ArgumentsOf<typeof ARGUMENTS>;

export const dockerContainer = defineModule({
  name: 'community.docker.docker_container',
  args: ARGUMENTS,
  rules: [rule.requiredBy('restart_retries', 'restart_policy')],

  async inspect(args, reader) {
    // Docker records the id of the container whose network is shared, whatever it was called by.
    const [, shared] = /^container:(.+)/.exec(args.network_mode ?? '') ?? [];
    const [situation, owner] = await Promise.all([
      inspectSituation(wantedOf(args), reader),
      shared === undefined ? undefined : inspectContainer('docker', shared, reader),
    ]);
    return { situation, networkMode: owner ? `container:${owner.fields.Id}` : primaryNetwork(args) };
  },

  plan(args, { situation, networkMode }, { reapply }) {
    const { wanted, container, image } = situation;
    const isCompared =
      container && wanted.state !== 'absent' && (wanted.state !== 'stopped' || wanted.image !== undefined);
    const differences = isCompared
      ? [
          ...lacking(wanted, container.fields, image),
          ...policyUpdate(wanted.restartPolicy, container.fields),
          ...networkDifferences(networkMode, args.networks ?? [], container.fields),
        ]
      : [];
    const { action, changes } = planContainer(situation, differences, reapply);
    return { result: { container: action === 'deleted' ? undefined : container?.value }, changes };
  },
});

function wantedOf(args: Arguments): Wanted {
  const { networks = [], restart_policy: policy, restart_retries: retries } = args;
  const primary = primaryNetwork(args);
  const first = networks.find(({ name }) => name === primary);
  return {
    client: 'docker',
    name: args.name,
    state: args.state,
    image: args.image,
    command: args.command,
    environment: textsOf(args.env && requireTexts(args.env)),
    labels: textsOf(args.labels),
    ports: args.published_ports,
    volumes: args.volumes,
    restartPolicy: policy === 'on-failure' && retries ? `${policy}:${retries}` : policy,
    recreate: args.recreate,
    restart: args.restart,
    staysUp: false,
    flags: [...(primary ? [`--network=${primary}`] : []), ...(first ? endpointFlags(first, '--network-alias') : [])],
    connections: networks.filter((network) => network !== first).map(connectionTo),
  };
}

function primaryNetwork({ network_mode: mode, networks }: Arguments): string | undefined {
  return mode ?? networks?.[0]?.name;
}

function connectionTo(network: Network): string[] {
  return [...endpointFlags(network, '--alias'), '--', network.name];
}

function policyUpdate(policy: string | undefined, container: Container): Difference[] {
  if (policy === undefined) return [];
  const amendments = [['update', `--restart=${policy}`, container.Id]];
  return restartDifference(container, policy).map((difference) => ({ ...difference, amendments }));
}

function endpointFlags({ aliases, address }: Network, aliasFlag: string): string[] {
  return [...aliases.map((alias) => `${aliasFlag}=${alias}`), ...(address ? [`--ip=${address}`] : [])];
}

function networkDifferences(
  mode: string | undefined,
  networks: readonly Network[],
  container: Container,
): Difference[] {
  const joined = container.NetworkSettings?.Networks ?? {};
  const actual = container.HostConfig.NetworkMode;
  const usual = (name: string): string => (name === 'default' ? 'bridge' : name);
  // Podman, behind the docker client, calls every network that is a bridge by that word.
  const hasMode = mode === undefined || usual(actual) === usual(mode) || (actual === 'bridge' && mode in joined);
  const isJoined = ({ name, aliases, address }: Network): boolean => {
    const endpoint = joined[name];
    const hasAddress = address === undefined || endpoint?.IPAMConfig?.IPv4Address === address;
    return endpoint !== undefined && hasAddress && aliases.every((alias) => endpoint.Aliases?.includes(alias));
  };
  const described = networks.map(({ name, aliases, address }) => [name, address ?? [], aliases].flat().join(' '));
  const amendments = networks
    .filter((network) => !isJoined(network))
    .flatMap((network) => [
      ...(network.name in joined ? [['network', 'disconnect', '--', network.name, container.Id]] : []),
      ['network', 'connect', ...connectionTo(network), container.Id],
    ]);
  return [
    ...(hasMode ? [] : differing('network_mode', [actual], [mode])),
    ...(amendments.length === 0
      ? []
      : [{ setting: 'networks', before: Object.keys(joined), after: described, amendments }]),
  ];
}

/** YAML would have turned `on` into `True` and `1.10` into `1.1`, so Ansible refuses all but text. */
function requireTexts(environment: Dict): Dict {
  const [key] = [...environment].find(([, value]) => typeof value !== 'string') ?? [];
  if (key === undefined) return environment;
  throw new ModuleFailure(`Non-string value found for env option. Put it in quotes. Key: ${toText(key)}`);
}

function toCommand(value: Value): string[] {
  if (Array.isArray(value)) return value.map(toText);
  try {
    return splitWords(toText(value));
  } catch (cause) {
    throw new UserError('has a quote that is never closed', { cause });
  }
}

function toNetwork(value: Value): Network {
  const fields = toDict(value);
  const unknown = [...fields.keys()].map(toText).find((key) => !['name', 'aliases', 'ipv4_address'].includes(key));
  if (unknown !== undefined)
    throw new UserError(`has "${unknown}", but only name, aliases and ipv4_address are supported`);
  const [name, address] = [fields.get('name') ?? null, fields.get('ipv4_address') ?? null];
  if (name === null) throw new UserError('must have a name for each network');
  return {
    name: toText(name),
    aliases: toList(fields.get('aliases') ?? []).map(toText),
    address: address === null ? undefined : toText(address),
  };
}
