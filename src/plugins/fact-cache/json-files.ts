import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { followedVersion } from '../../config/followed-version.js';
import type { Settings } from '../../config/settings.js';
import { onFile } from '../../disk/file-error.js';
import { attempt } from '../../errors/attempt.js';
import { displayPath } from '../../errors/position.js';
import { fromJson, toJson } from '../../values/json.js';
import { dict, isDict, type Dict, type Value } from '../../values/value.js';
import type { FactStore } from './fact-cache.js';

/** From this version on, a file's name has a mark in front, and its facts are a JSON text within the JSON. */
const FIRST_WITH_PAYLOAD = 19;
const PAYLOAD = '__payload__';

/** The cache `jsonfile`: one file for each host, as the followed version of ansible-core writes it. */
export class JsonFiles implements FactStore {
  constructor(
    private readonly folder: string,
    private readonly settings: Settings,
    private readonly warn: (message: string) => void,
  ) {}

  private get hasPayload(): boolean {
    return followedVersion(this.settings).minor >= FIRST_WITH_PAYLOAD;
  }

  async prepare(): Promise<void> {
    onFile('create', this.folder, () => mkdirSync(this.folder, { recursive: true }));
  }

  read(host: string): Dict | undefined {
    const path = this.pathOf(host);
    const status = onFile('read', path, () => statSync(path, { throwIfNoEntry: false }));
    const { factCachingTimeout: seconds } = this.settings;
    if (status === undefined || (seconds > 0 && Date.now() - status.mtimeMs > seconds * 1000)) return undefined;
    const text = onFile('read', path, () => readFileSync(path, 'utf8'));
    const facts = attempt(() => untagged(this.unwrapped(fromJson(text))));
    if (isDict(facts)) return facts;
    this.warn(`the cached facts in ${displayPath(path)} are damaged, and are ignored`);
    return undefined;
  }

  async write(host: string, facts: Dict | undefined): Promise<void> {
    const path = this.pathOf(host);
    if (facts === undefined) return onFile('remove', path, () => rmSync(path, { force: true }));
    const text = this.hasPayload
      ? toJson(dict({ [PAYLOAD]: toJson(withoutTags(facts), { anySize: true }) }))
      : toJson(withoutTags(facts), { indent: 4, anySize: true });
    // Ansible passes over names that start with a dot. Facts can hold secrets, so only their owner may read them.
    const draft = join(this.folder, `.conn3x-${process.pid}`);
    onFile('write', path, () => {
      rmSync(draft, { force: true });
      writeFileSync(draft, text, { mode: 0o600, flag: 'wx' });
      renameSync(draft, path);
    });
  }

  /** The name of a chroot is a path, and must not lead out of the folder. */
  private pathOf(host: string): string {
    const name = host.replaceAll('/', '%2F').replace(/^\./, '%2E');
    return join(this.folder, `${this.settings.factCachingPrefix ?? ''}${this.hasPayload ? 's1_' : ''}${name}`);
  }

  private unwrapped(content: Value): Value {
    if (!this.hasPayload) return content;
    const payload = isDict(content) ? content.get(PAYLOAD) : undefined;
    return typeof payload === 'string' ? fromJson(payload) : null;
  }
}

/** Ansible stores with a value where it came from, and whether it is trusted. Here all of it is data. */
function untagged(value: Value): Value {
  if (Array.isArray(value)) return value.map(untagged);
  if (!isDict(value)) return value;
  const inner = value.has('__ansible_type')
    ? (value.get('value') ?? value.get('iso8601'))
    : value.get('__ansible_unsafe');
  return inner === undefined ? new Map(Array.from(value, ([key, item]) => [key, untagged(item)])) : untagged(inner);
}

/** By such keys, a host could make Ansible take one of its facts for a trusted template. */
function withoutTags(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutTags);
  if (!isDict(value)) return value;
  const entries = [...value].filter(([key]) => !String(key).startsWith('__ansible_'));
  return new Map(entries.map(([key, item]) => [key, withoutTags(item)]));
}
