import type { Engine } from './engine.js';

/** What a container or a network of ours says of itself. */
export const LABELS = {
  /** The machine, the role's folder and the scenario, as a digest. */
  scenario: 'conn3x-test',
  run: 'conn3x-test.run',
  owner: 'conn3x-test.owner',
  /** An image committed from our container passes its labels on, but not its name. */
  container: 'conn3x-test.container',
  host: 'conn3x-test.host',
  origin: 'conn3x-test.platform',
  image: 'conn3x-test.image',
} as const;

export type Labels = Record<keyof typeof LABELS, string>;

export interface Found extends Labels {
  readonly isRunning: boolean;
}

interface Inspected {
  readonly Name: string;
  readonly State: { readonly Running: boolean };
  readonly Config: { readonly Labels: Readonly<Record<string, string>> };
}

export function labelFlags(labels: Partial<Labels>): string[] {
  const values = new Map(Object.entries(labels));
  return Object.entries(LABELS).flatMap(([key, label]) =>
    values.has(key) ? [`--label=${label}=${values.get(key)}`] : [],
  );
}

/** Our containers that have this label, running or not. */
export async function findContainers(engine: Engine, key: 'scenario' | 'run', value: string): Promise<Found[]> {
  const listing = await engine.run('list containers', [
    'ps',
    '--all',
    '--quiet',
    `--filter=label=${LABELS[key]}=${value}`,
  ]);
  const ids = listing.split('\n').filter(Boolean);
  if (ids.length === 0) return [];
  // Another test may remove its own meanwhile. The client then fails, and still describes the others.
  const { stdout } = await engine.attempt(['container', 'inspect', ...ids]);
  const described: readonly Inspected[] = JSON.parse(stdout.trim() || '[]');
  return described
    .filter(({ Name, Config }) => Name.replace(/^\//, '') === Config.Labels[LABELS.container])
    .map(({ State, Config }) => {
      const read = (name: keyof Labels): string => Config.Labels[LABELS[name]] ?? '';
      return {
        scenario: read('scenario'),
        run: read('run'),
        owner: read('owner'),
        container: read('container'),
        host: read('host'),
        origin: read('origin'),
        image: read('image'),
        isRunning: State.Running,
      };
    });
}
