import { loadSettings } from '../../src/config/settings.js';
import { evaluate } from '../../src/effects/evaluation.js';
import { HostPool } from '../../src/host/pool.js';
import { resolveTarget, type Target } from '../../src/host/target.js';
import { applyCall, planCall, type ModuleOutcome } from '../../src/modules/run-module.js';
import type { CallingTask } from '../../src/modules/module.js';
import { templateServices } from '../../src/template/services.js';
import { createTemplater } from '../../src/template/templater.js';
import { trustedText } from '../../src/values/raw-value.js';
import { Keyring } from '../../src/vault/keyring.js';
import { FileLoader } from '../../src/yaml/file-loader.js';

export interface CallOptions extends Partial<CallingTask> {
  /** Variables of the host. Text with Jinja in it is a template. */
  readonly variables?: Record<string, unknown>;
  /** Facts, without the `ansible_` prefix. */
  readonly facts?: Record<string, unknown>;
  readonly environment?: Record<string, string>;
  /** The playbook's folder, where `files/`, `templates/`, `vars/` and `library/` are looked for. */
  readonly folder?: string;
}

export interface CallReport extends Omit<ModuleOutcome, 'result'> {
  /** In plain JavaScript: objects for dicts, and numbers for both kinds of number. */
  readonly result: Record<string, unknown>;
  readonly roundTrips: number;
  /** Lines that the module printed in the run's output. */
  readonly said: string[];
}

/** Calls modules on one machine without the engine: by default this one. Close it after the tests. */
export class ModuleHost {
  private readonly pool = new HostPool(
    { say: () => {}, prompt: async () => undefined },
    { cwd: process.cwd(), env: process.env },
  );
  private readonly settings = loadSettings({ flags: {}, env: { PATH: process.env.PATH }, cwd: '/', warn: () => {} });
  private readonly target: Target;

  /** Takes a `Target`, or inventory variables such as `{ ansible_connection: 'podman', ansible_host: name }`. */
  constructor(where: Target | Record<string, unknown> = { ansible_connection: 'local' }) {
    const variables = toValue(where);
    this.target =
      'machineKey' in where
        ? (where as Target)
        : resolveTarget({
            hostName: 'host',
            variable: (name) => variables.get(name),
            keywords: {},
            settings: this.settings,
            passwords: {},
          });
  }

  async call(name: string, args: Record<string, unknown> = {}, options: CallOptions = {}): Promise<CallReport> {
    let roundTrips = 0;
    const said: string[] = [];
    const task = this.task(options, said);
    const host = this.pool.access(this.target, {
      environment: options.environment ?? {},
      signal: task.signal,
      onRoundTrip: () => roundTrips++,
    });
    const call = await planCall(name, toValue(args, trustedText), host, task);
    const outcome = await applyCall(call, host, { beforeChange: async () => {} });
    return { ...outcome, result: toPlain(outcome.result), roundTrips, said };
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  task(
    { variables = {}, facts = {}, folder = process.cwd(), ...overrides }: CallOptions = {},
    said: string[] = [],
  ): CallingTask {
    const loader = new FileLoader({ vault: new Keyring([]), warn: () => {} });
    const layer = toValue({ ansible_search_path: [folder], playbook_dir: folder, ...variables }, trustedText);
    const templater = createTemplater(
      { get: (name) => layer.get(name), names: () => layer.keys() },
      templateServices({
        readFile: (path) => loader.readFile(path),
        loadData: (path) => loader.loadData(path),
        cwd: process.cwd(),
        env: process.env,
      }),
    );
    return {
      hostName: 'host',
      position: { file: { path: `${folder}/site.yml`, text: '' }, offset: 0 },
      templater,
      settings: this.settings,
      reapply: false,
      wantsDiff: false,
      checkMode: false,
      noLog: false,
      async: undefined,
      search: { folders: [folder], collections: [] },
      signal: new AbortController().signal,
      evaluate: (work) => evaluate(work, overrides.signal),
      target: () => this.target,
      fact: (name) => toValue(facts).get(name),
      prompt: async () => undefined,
      say: (text) => said.push(text),
      ...overrides,
    };
  }
}

/** One call on this machine, over a shell of its own. */
export async function runModule(
  name: string,
  args: Record<string, unknown> = {},
  options: CallOptions = {},
): Promise<CallReport> {
  const host = new ModuleHost();
  try {
    return await host.call(name, args, options);
  } finally {
    await host.close();
  }
}

/** Plain JavaScript as our values. A whole number becomes an int, and a key whose value is `undefined` is left out. */
export function toValue(plain, text = (source: string): unknown => source) {
  if (typeof plain === 'string') return text(plain);
  if (Number.isInteger(plain)) return BigInt(plain);
  if (Array.isArray(plain)) return plain.map((item) => toValue(item, text));
  if (plain?.constructor !== Object) return plain;
  const entries = Object.entries(plain).filter(([, item]) => item !== undefined);
  return new Map(entries.map(([key, item]) => [key, toValue(item, text)]));
}

export function toPlain(value) {
  if (typeof value === 'bigint') return Number(value);
  if (Array.isArray(value)) return Array.from(value, toPlain);
  return value instanceof Map ? Object.fromEntries(Array.from(value, ([key, item]) => [key, toPlain(item)])) : value;
}
