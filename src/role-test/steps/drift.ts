import type { TaskInfo } from '../../engine/events.js';
import { describePosition } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { isCensored } from '../../report/console/shown-result.js';
import type { Reporter } from '../../report/reporter.js';
import type { Engine } from '../containers/engine.js';
import type { Container } from '../containers/container-group.js';
import { ContainerInstances } from '../instances/container-instances.js';
import { hasChanged, type Recording, type ResultEvent } from '../playbook-runner.js';
import { outputTail } from '../program.js';
import { failureOf, type Failure, type Problem } from '../verdict.js';
import type { StepContext } from './context.js';
import { handlersNotifiedBy } from './idempotence.js';
import { failureIn, record } from './playbooks.js';

/** A file that notifying tasks manage on one host. */
interface ManagedFile {
  readonly instance: Container;
  readonly path: string;
  /** As it may be shown. */
  readonly title: string;
  readonly results: ResultEvent[];
}

interface AlteredFile extends ManagedFile {
  readonly checksum: string;
  /** Those that have to put it back. */
  readonly tasks: readonly TaskInfo[];
}

/** The other modules keep only some lines of a file, and would rightly leave an added one alone. */
const KEEP_WHOLE_FILES = ['copy', 'template', 'assemble', 'get_url'];
const ADDED_LINE = '\n# altered by conn3x-test --drift\n';

const CHECKSUM = 'cksum < "$1"';
const APPEND = `[ -f "$1" ] || { echo 'it is not a file' >&2; exit 1; }; ${CHECKSUM} && cat >> "$1"`;
const REPLACE = `${CHECKSUM} && cat > "$1"`;

/** Alters the files that `converge` managed, and converges again. */
export async function checkDrift(
  converge: Recording,
  follower: Reporter,
  context: StepContext,
): Promise<Failure | undefined> {
  const { scenario, terminal } = context;
  const instances = driftingContainers(context);
  const files = await alterFiles(converge, instances.containersOf(scenario), instances.engine, (text) =>
    terminal.say(text),
  );
  if (files.length === 0) {
    terminal.warn({ message: '--drift found no file to alter, and so checked nothing' });
    return undefined;
  }
  const step = { name: 'drift' } as const;
  const recording = await record(step, { follower }, context);
  return (
    (await failureIn(recording, step, context)) ??
    failureOf('DRIFT NOT REPAIRED', await driftProblems(files, recording, instances.engine))
  );
}

/** Files are altered only in containers of our own, which are sure to be thrown away. */
export function driftingContainers({ instances }: StepContext): ContainerInstances {
  if (instances instanceof ContainerInstances) return instances;
  throw new UserError('--drift needs containers that conn3x-test has made', { hint: 'add --image' });
}

/** Adds a line to each file that is kept whole, and takes the role's edits out of the others. */
async function alterFiles(
  converge: Recording,
  instances: readonly Container[],
  engine: Engine,
  say: (text: string) => void,
): Promise<AlteredFile[]> {
  const altered: AlteredFile[] = [];
  for (const file of managedFiles(converge, instances)) {
    const alteration = alterationOf(file);
    const finished =
      alteration && (await engine.script(file.instance.container, alteration.script, [file.path], alteration));
    if (alteration && finished?.code === 0) {
      altered.push({ ...file, checksum: finished.stdout, tasks: alteration.tasks });
      say(`altered ${file.title}`);
    } else {
      const why = finished
        ? outputTail(finished).replaceAll(file.path, 'the file')
        : 'the converge made no edit to undo';
      say(`left ${file.title} alone: ${why}`);
    }
  }
  return altered;
}

/** What the converge after `alterFiles` left undone. */
async function driftProblems(files: readonly AlteredFile[], recording: Recording, engine: Engine): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const file of files) {
    const { stdout } = await engine.script(file.instance.container, CHECKSUM, [file.path]);
    for (const task of file.tasks) {
      const fault = stdout === file.checksum ? handlerFault(task, file, recording) : 'was not put back';
      if (fault) problems.push({ subject: task.name, position: task.position, details: [`${file.title} ${fault}`] });
    }
  }
  return problems;
}

function managedFiles({ results }: Recording, instances: readonly Container[]): ManagedFile[] {
  const files = new Map<string, ManagedFile>();
  for (const result of results) {
    const instance = instances.find(({ host }) => host === (result.delegate?.name ?? result.host));
    const sumsUpItems = result.kind === 'host-result' && result.looped;
    if (!instance || sumsUpItems || result.task.notify.length === 0 || result.task.isHandler || result.task.checkMode)
      continue;
    for (const path of result.managedFiles) {
      const key = `${instance.host}\0${path}`;
      const title = `${isCensored(result.result) ? 'a file hidden by no_log' : path} on ${instance.host}`;
      const file = files.get(key) ?? { instance, path, title, results: [] };
      file.results.push(result);
      files.set(key, file);
    }
  }
  return [...files.values()];
}

function alterationOf({ results }: ManagedFile): { script: string; input: string; tasks: TaskInfo[] } | undefined {
  const keeper = results.find(({ task }) => KEEP_WHOLE_FILES.includes(task.builtin ?? ''));
  if (keeper) return { script: APPEND, input: ADDED_LINE, tasks: [keeper.task] };
  const edits = results.flatMap(({ task, diffs }) => {
    const before = diffs.find((diff) => typeof diff.before === 'string' && diff.before !== diff.after)?.before;
    return typeof before === 'string' ? [{ task, before }] : [];
  });
  const tasks = [...new Map(edits.map(({ task }) => [task.id, task])).values()];
  return edits[0] && { script: REPLACE, input: edits[0].before, tasks };
}

/** One handler that ran is enough, since a topic may have a listener for each kind of system. */
function handlerFault({ position, notify }: TaskInfo, file: ManagedFile, recording: Recording): string | undefined {
  const place = describePosition(position);
  const repair = recording.results.find(
    (result) =>
      hasChanged(result) &&
      (result.delegate?.name ?? result.host) === file.instance.host &&
      result.managedFiles.includes(file.path) &&
      describePosition(result.task.position) === place,
  );
  const unrun = `was put back, but ${notify.map((name) => `"${name}"`).join(', ')} did not run`;
  if (repair === undefined) return `${unrun}: the task reported no change`;
  const handlers = handlersNotifiedBy(repair.task.id, recording);
  if (handlers.some(({ outcome }) => outcome === 'ran')) return undefined;
  return handlers.some(({ outcome }) => outcome === 'skipped') ? `${unrun}: skipped by its when` : unrun;
}
