import { UserError } from '../../errors/user-error.js';
import { outputTail, runProgram, type Finished, type ProgramOptions } from '../program.js';
import { ENGINES, type EngineName, type Place } from '../request.js';

/** A container engine that answers, through its command-line client. */
export class Engine {
  constructor(
    readonly name: EngineName,
    readonly majorVersion: number,
    readonly place: Place,
  ) {}

  attempt(words: readonly string[], options?: ProgramOptions): Promise<Finished> {
    return runProgram([this.name, ...words], this.place, options);
  }

  /** Gives the output. `what` completes "cannot …" in the error. */
  async run(what: string, words: readonly string[], options?: ProgramOptions): Promise<string> {
    const finished = await this.attempt(words, options);
    if (finished.code !== 0) throw new UserError(`cannot ${what}: ${outputTail(finished)}`);
    return finished.stdout;
  }

  /** Runs a script as root in a container. `operands` are its `$1` and on. */
  script(
    container: string,
    script: string,
    operands: readonly string[] = [],
    options?: ProgramOptions,
  ): Promise<Finished> {
    const input = options?.input === undefined ? [] : ['--interactive'];
    return this.attempt(['exec', ...input, '--user=0', container, 'sh', '-c', script, 'sh', ...operands], options);
  }
}

/** Each engine that answers, the scenario's driver first. It throws if none does. */
export async function* workingEngines(
  chosen: EngineName | undefined,
  driver: EngineName | undefined,
  place: Place,
): AsyncGenerator<Engine> {
  const names = chosen ? [chosen] : [...new Set([driver ?? ENGINES[0], ...ENGINES])];
  const faults: string[] = [];
  for (const name of names) {
    const side = name === 'docker' ? 'Server' : 'Client';
    const finished = await runProgram([name, 'version', `--format={{.${side}.Version}}`], place);
    if (finished.code === 0) yield new Engine(name, Number.parseInt(finished.stdout, 10), place);
    else
      faults.push(finished.code === undefined ? `${name} is not installed` : `${name} says: ${outputTail(finished)}`);
  }
  if (faults.length < names.length) return;
  throw new UserError(`no container engine is available: ${faults.join('; ')}`, {
    hint: 'conn3x-test needs podman, or docker with its daemon running',
  });
}
