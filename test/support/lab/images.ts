import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, open } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { attempt, output, requireLab } from './programs.js';
import { BOOTSTRAP_IMAGE, BOOTSTRAP_PACKAGES, IMAGES, LAYERS, type Layer, SUITE } from './recipe.js';

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'conn3x-lab');

interface Step {
  image: string;
  /** The image's name, tagged with a digest of its recipe and of all recipes below it. */
  exact: string;
  build(): Promise<void>;
}

/** Builds the Debian images, which most tests need. */
export function buildImages(say?: (line: string) => void): Promise<void> {
  return buildImage(IMAGES.python, say);
}

/** Builds an image and those that it stands on, where they are missing or their recipe has changed. */
export async function buildImage(image: string, say: (line: string) => void = () => {}): Promise<void> {
  requireLab();
  const steps = stepsTo(image);
  if (steps.length === 0 || (await exists(exactImage(image)))) return;
  await whileLocked(async () => {
    for (const step of steps) {
      if (await exists(step.exact)) continue;
      say(`building ${step.image}`);
      await step.build();
      await output(['podman', 'tag', step.exact, step.image]);
    }
  });
}

/** The name of an image as this checkout's recipe builds it, whatever other checkouts have built since. */
export function exactImage(image: string): string {
  return stepsTo(image).at(-1)?.exact ?? image;
}

/** There are no steps to an image that has no recipe here. */
function stepsTo(image: string): Step[] {
  if (image === BOOTSTRAP_IMAGE) {
    const exact = tagged(image, `${SUITE} ${BOOTSTRAP_PACKAGES}`);
    return [{ image, exact, build: () => bootstrap(exact) }];
  }
  const layer = LAYERS.find((candidate) => candidate.image === image);
  if (!layer) return [];
  const parent = exactImage(layer.parent);
  const exact = tagged(image, `${parent} ${layer.script}`);
  return [...stepsTo(layer.parent), { image, exact, build: () => addLayer(parent, layer, exact) }];
}

function tagged(image: string, recipe: string): string {
  return `${image}:${createHash('sha256').update(recipe).digest('hex').slice(0, 12)}`;
}

async function exists(image: string): Promise<boolean> {
  return (await attempt(['podman', 'image', 'exists', image])).code === 0;
}

async function bootstrap(name: string): Promise<void> {
  const folder = await mkdtemp(join(CACHE, 'bootstrap-'));
  const [root, archive] = [join(folder, 'root'), join(folder, 'root.tar')];
  try {
    await output(['debootstrap', '--variant=minbase', `--include=${BOOTSTRAP_PACKAGES}`, SUITE, root]);
    await output(['tar', '-C', root, '--exclude=./var/cache/apt/archives/*.deb', '-cf', archive, '.']);
    await output(['podman', 'import', archive, name]);
  } finally {
    await output(['rm', '-rf', '--one-file-system', folder]);
  }
}

async function addLayer(parent: string, layer: Layer, name: string): Promise<void> {
  const container = `conn3x-build-${process.pid}`;
  const downloads = join(CACHE, 'downloads');
  await mkdir(downloads, { recursive: true });
  const options = [`--name=${container}`, '--network=host', `--volume=${downloads}:/downloads`];
  const script = `export DEBIAN_FRONTEND=noninteractive\n${layer.script}`;
  try {
    await output(['podman', 'run', ...options, parent, 'sh', '-ec', script]);
    await output(['podman', 'commit', '--change=CMD=/sbin/init', container, name]);
  } finally {
    await attempt(['podman', 'rm', '--force', container]);
  }
}

async function whileLocked(work: () => Promise<void>): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  const lock = await open(join(CACHE, 'lock'), 'w');
  try {
    // The lock belongs to the open file, so it outlives flock(1) and ends with this process at the latest.
    await once(spawn('flock', ['3'], { stdio: ['ignore', 'ignore', 'inherit', lock.fd] }), 'close');
    await work();
  } finally {
    await lock.close();
  }
}
