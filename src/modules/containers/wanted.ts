import { posix } from 'node:path';
import { toText } from '../../values/print.js';
import type { Dict } from '../../values/value.js';

/** A container as a task describes it, in the terms that both clients share. What it does not give is `undefined`. */
export interface Wanted {
  readonly client: string;
  readonly name: string;
  readonly state: 'absent' | 'present' | 'started' | 'stopped';
  readonly image: string | undefined;
  readonly command: readonly string[] | undefined;
  readonly environment: ReadonlyMap<string, string> | undefined;
  readonly labels: ReadonlyMap<string, string> | undefined;
  readonly ports: readonly string[] | undefined;
  readonly volumes: readonly string[] | undefined;
  /** As `--restart` takes it. */
  readonly restartPolicy: string | undefined;
  readonly recreate: boolean;
  readonly restart: boolean;
  /** Whether a running container that need only be present is started when it has been made anew. */
  readonly staysUp: boolean;
  /** More arguments of `create`. */
  readonly flags: readonly string[];
  /** The arguments of each `network connect` that follows it, without the container. */
  readonly connections: readonly (readonly string[])[];
}

export function textsOf(values: Dict | undefined): Map<string, string> | undefined {
  return values && new Map(Array.from(values, ([key, value]) => [toText(key), toText(value)]));
}

/** Whether the source of a volume is a path that depends on who runs the client, and where. */
export function isRelative(volume: string): boolean {
  return /^(\.|~[/:])/.test(volume) && volume.includes(':');
}

export function absoluteVolume(volume: string, places: { readonly home: string; readonly folder: string }): string {
  if (!isRelative(volume)) return volume;
  return volume.replace(/^[^:]+/, (source) =>
    posix.resolve(
      places.folder,
      source.replace(/^~/, () => places.home),
    ),
  );
}
