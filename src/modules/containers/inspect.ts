import type { HostReader } from '../../host/access.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import { sh } from '../../host/script.js';
import { fromJson } from '../../values/json.js';
import type { Value } from '../../values/value.js';
import { absoluteVolume, isRelative, type Wanted } from './wanted.js';

type Texts = Readonly<Record<string, string>> | null;

/** The parts of `container inspect` that are compared. */
export interface Container {
  readonly Id: string;
  readonly Name: string;
  /** The id of its image. */
  readonly Image: string;
  readonly State: { readonly Running: boolean };
  readonly Config: {
    readonly Image: string;
    readonly Cmd?: readonly string[] | null;
    readonly Env?: readonly string[] | null;
    readonly Labels?: Texts;
    readonly Annotations?: Texts;
    /** Podman's record of the command line that made it. */
    readonly CreateCommand?: readonly string[] | null;
  };
  readonly HostConfig: {
    readonly NetworkMode: string;
    readonly PortBindings?: Readonly<Record<string, readonly PortBinding[] | null>> | null;
    readonly RestartPolicy?: { readonly Name: string; readonly MaximumRetryCount: number } | null;
  };
  readonly Mounts?: readonly Mount[] | null;
  readonly NetworkSettings?: { readonly Networks?: Readonly<Record<string, Endpoint>> | null } | null;
}

export interface PortBinding {
  readonly HostIp: string;
  readonly HostPort: string;
}

export interface Mount {
  readonly Type: string;
  readonly Name?: string;
  readonly Source: string;
  readonly Destination: string;
  readonly RW: boolean;
}

export interface Endpoint {
  readonly Aliases?: readonly string[] | null;
  readonly IPAMConfig?: { readonly IPv4Address?: string } | null;
}

export interface Image {
  readonly Id: string;
  readonly Config?: { readonly Cmd?: readonly string[] | null; readonly Labels?: Texts } | null;
}

export interface Inspected<Type> {
  readonly fields: Type;
  /** All of it, for the task's result. */
  readonly value: Value;
}

export interface Situation {
  /** With the sources of its volumes made absolute. */
  readonly wanted: Wanted;
  readonly container: Inspected<Container> | undefined;
  /** The wanted image, if the host has it. */
  readonly image: Image | undefined;
}

const NOT_FOUND = /no such (container|image|object)|image not known/i;

export async function inspectSituation(wanted: Wanted, reader: HostReader): Promise<Situation> {
  const { client, name, image, state } = wanted;
  const [container, found, volumes] = await Promise.all([
    inspectContainer(client, name, reader),
    image === undefined || state === 'absent' ? undefined : inspect<Image>(client, 'image', image, reader),
    absoluteVolumes(wanted.volumes, reader),
  ]);
  return { wanted: { ...wanted, volumes }, container, image: found?.fields };
}

export async function inspectContainer(
  client: string,
  name: string,
  reader: HostReader,
): Promise<Inspected<Container> | undefined> {
  const found = await inspect<Container>(client, 'container', name, reader);
  // The clients take a name such as "db" for the start of another container's id, too.
  const isNamed = found?.fields.Name.replace(/^\//, '') === name.replace(/^\//, '');
  return isNamed || (name.length >= 12 && found?.fields.Id.startsWith(name)) ? found : undefined;
}

async function inspect<Type>(
  client: string,
  kind: string,
  name: string,
  reader: HostReader,
): Promise<Inspected<Type> | undefined> {
  const outcome = await reader.query([client, kind, 'inspect', '--', name]);
  if (outcome.code !== 0 && NOT_FOUND.test(outcome.stderr.toString())) return undefined;
  const text = stdoutText(succeeded(outcome, `inspecting the ${kind} ${name}`));
  const [[fields], values]: [Type[], Value] = [JSON.parse(text), fromJson(text)];
  return fields && { fields, value: (Array.isArray(values) && values[0]) || null };
}

async function absoluteVolumes(volumes: Wanted['volumes'], reader: HostReader): Promise<Wanted['volumes']> {
  if (!volumes?.some(isRelative)) return volumes;
  const [home = '', folder = ''] = stdoutText(await reader.query(sh`printf '%s\n' ~ "$PWD"`)).split('\n');
  return volumes.map((volume) => absoluteVolume(volume, { home, folder }));
}
