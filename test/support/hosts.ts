import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type AccessOptions, HostPool } from '../../src/host/pool.js';
import { resolveTarget } from '../../src/host/target.js';
import type { Value } from '../../src/values/value.js';

type Variables = Record<string, Value | undefined>;

export function targetOf(variables: Variables, { keywords = {}, settings = {}, passwords = {} } = {}) {
  return resolveTarget({ hostName: 'h1', variable: (name) => variables[name], keywords, settings, passwords });
}

/** A pool of connections with no engine above it, and an operator who gives these answers in turn. */
export class Hosts {
  readonly said: string[] = [];
  readonly asked: string[] = [];
  readonly pool;

  constructor(answers: string[] = []) {
    this.pool = new HostPool(
      {
        say: (text) => this.said.push(text),
        prompt: async (question) => answers[this.asked.push(question) - 1],
      },
      { cwd: process.cwd(), env: process.env },
    );
  }

  access(variables: Variables, options?: AccessOptions) {
    return this.pool.access(targetOf(variables), options);
  }

  /** What a command prints on the host, or the kind and message of the error that kept it from running. */
  async tell(variables: Variables, command = ['id', '-un']) {
    return this.access(variables)
      .run(command)
      .then(
        ({ stdout, stderr }) => `${stdout}${stderr}`.trim(),
        (error) => `${error.constructor.name}: ${error.message}`,
      );
  }

  /** The SSH client that the last login ended up with. */
  client() {
    return /built-in client:|system's ssh/
      .exec(this.said.findLast((line) => line.includes('> SSH ')) ?? '')?.[0]
      .replace(/ .*/, '');
  }

  close() {
    return this.pool.close();
  }
}

export async function rejection(promise: Promise<unknown>): Promise<Error> {
  return promise.then(
    () => Promise.reject(new Error('expected a rejection')),
    (error) => error,
  );
}

/** Waits for something that another process is about to do. */
export async function eventually(condition: () => unknown, seconds = 30) {
  const deadline = Date.now() + seconds * 1000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`never came true: ${condition}`);
    await sleep(20);
  }
}

/** The arguments and the environment of every process that we may read, those in containers too. */
export function everyProcess() {
  const read = (path: string) => {
    try {
      return readFileSync(path, 'latin1');
    } catch {
      return '';
    }
  };
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.map((pid) => read(`/proc/${pid}/cmdline`) + read(`/proc/${pid}/environ`)).join('\n');
}
