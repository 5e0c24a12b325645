import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../disk/make-folder.js';
import { displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { toText } from '../../values/print.js';
import { outputTail } from '../program.js';
import type { Place } from '../request.js';
import type { Platform } from '../scenario/scenario.js';
import type { Engine } from './engine.js';

export interface Image {
  readonly name: string;
  /** The path of systemd, if the image has it. */
  readonly systemd: string | undefined;
  /** Its entry point and command. */
  readonly command: readonly string[];
}

export interface ImageContext {
  readonly engine: Engine;
  readonly workFolder: string;
  readonly signal: AbortSignal;
  say(text: string): void;
  /** The name and labels for a short-lived container. */
  scratchFlags(): string[];
}

const FIND_SYSTEMD =
  'for path in /lib/systemd/systemd /usr/lib/systemd/systemd; do [ -x $path ] && echo $path && exit; done; echo none';

/** Pulls or builds the image of a platform if need be, and looks at what it can boot. */
export async function obtainImage(platform: Platform, context: ImageContext): Promise<Image> {
  const { engine, signal } = context;
  const name = platform.build ? await build(platform, platform.build, context) : await pull(platform, context);
  const probe = [
    'run',
    '--rm',
    '--network=none',
    ...context.scratchFlags(),
    '--entrypoint=sh',
    '--',
    name,
    '-c',
    FIND_SYSTEMD,
  ];
  const found = await engine.attempt(probe);
  const answer = found.stdout.trim();
  if (answer === '') throw new UserError(`a container of ${name} does not start, or has no sh: ${outputTail(found)}`);
  const systemd = answer === 'none' ? undefined : answer;
  if (platform.command !== 'image') return { name, systemd, command: [] };
  const config = await engine.run(`inspect ${name}`, ['image', 'inspect', '--format={{json .Config}}', '--', name], {
    signal,
  });
  const { Entrypoint, Cmd }: { Entrypoint?: string[] | null; Cmd?: string[] | null } = JSON.parse(config);
  return { name, systemd, command: [...(Entrypoint ?? []), ...(Cmd ?? [])] };
}

async function pull({ name, image, pulls }: Platform, { engine, signal, say }: ImageContext): Promise<string> {
  if (image === '') throw new UserError(`the platform ${name} has no image`, { hint: 'name one with --image' });
  if (!pulls && (await engine.attempt(['image', 'inspect', '--format={{.Id}}', '--', image])).code === 0) return image;
  // Podman would look for a registry on this machine, and retry, where the name only says that the image is local.
  if (image.startsWith('localhost/')) {
    throw new UserError(`the image ${image} does not exist`, { hint: `"${engine.name} images" lists those that do` });
  }
  say(`Pulling ${image}`);
  const qualified = engine.name === 'podman' ? onDockerHub(image) : image;
  await engine.run(`find or pull the image ${image}`, ['pull', '--quiet', '--', qualified], { signal });
  return qualified;
}

/** Scenarios name images as Docker reads them, and podman has no default registry. */
function onDockerHub(image: string): string {
  return /^[^/]*[.:][^/]*\//.test(image) ? image : `docker.io/${image}`;
}

async function build(
  platform: Platform,
  recipe: NonNullable<Platform['build']>,
  context: ImageContext,
): Promise<string> {
  const { engine, workFolder, signal, say } = context;
  const dockerfile = await render(recipe, engine.place);
  const values = [...recipe.arguments].map(([key, value]) => [toText(key), toText(value)] as const);
  const digest = createHash('sha256')
    .update(JSON.stringify([dockerfile, values]))
    .digest('hex')
    .slice(0, 16);
  const [name, folder] = [`localhost/conn3x-test:${digest}`, join(workFolder, `image-${digest}`)];
  makeFolder(folder);
  writeFileSync(join(folder, 'Dockerfile'), dockerfile);
  say(`Building ${displayPath(recipe.template)} for ${platform.name}`);
  const flags = [
    ...platform.options
      .flatMap(({ words }) => words)
      .filter((word) => /^--(platform=|network=(none|host)$)/.test(word)),
    ...values.map(([key]) => `--build-arg=${key}`),
  ];
  const environment = Object.fromEntries(values);
  const built = await engine.attempt(['build', '--force-rm', `--tag=${name}`, ...flags, folder], {
    signal,
    environment,
  });
  if (built.code !== 0) throw new UserError(`cannot build ${displayPath(recipe.template)}: ${outputTail(built, 10)}`);
  return name;
}

async function render({ template, item }: NonNullable<Platform['build']>, { cwd, env }: Place): Promise<string> {
  const { createTemplater } = await import('../../template/templater.js');
  const variables = new Map([['item', item]]);
  const { templateServices } = await import('../../template/services.js');
  return createTemplater(
    { get: (name) => variables.get(name), names: () => variables.keys() },
    templateServices({ cwd, env }),
  ).renderFile(template);
}
