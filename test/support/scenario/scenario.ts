import { readFileSync } from 'node:fs';
import { load, YAML11_SCHEMA } from 'js-yaml';

/**
 * A scenario is a list of Ansible tasks, `NAME.yml`, with what ansible-core answered to each in `NAME.jsonl`.
 * `shell` tasks set the host up and show its state. A task's `vars` may hold:
 * - `unstable`: keys of its result that differ from run to run, or whose wording is our own;
 * - `round_trips`: what it may cost though it changes nothing, if that is more than one.
 */
export interface Step {
  module: string;
  args: Record<string, unknown>;
  checkMode: boolean;
  environment: Record<string, string> | undefined;
  unstable: string[];
  roundTrips: number;
}

interface Task {
  [module: string]: unknown;
  check_mode?: boolean;
  environment?: Record<string, string>;
  vars?: { unstable?: string[]; round_trips?: number };
}

type Result = Record<string, unknown>;

const KEYWORDS = ['name', 'check_mode', 'environment', 'vars'];
const ALWAYS_UNSTABLE = /^(_ansible.*|action|invocation|exception|warnings|deprecations|elapsed|date|diff|.*_lines)$/;

export function readSteps(path: string): Step[] {
  const text = readFileSync(path, 'utf8');
  return (load(text, { schema: YAML11_SCHEMA }) as Task[]).map((task) => {
    const module = Object.keys(task).find((key) => !KEYWORDS.includes(key)) ?? '';
    return {
      module,
      args: module === 'shell' ? { cmd: task.shell } : { ...(task[module] as object) },
      checkMode: task.check_mode ?? false,
      environment: task.environment,
      unstable: task.vars?.unstable ?? [],
      roundTrips: task.vars?.round_trips ?? 1,
    };
  });
}

export function answersPath(path: string) {
  return path.replace(/\.yml$/, '.jsonl');
}

/** What is compared of a result. The value of each variable is written as its name again. */
export function comparable(step: Step, result: Result, diffs: Result[], variables: Record<string, string>) {
  const shown = diffs.filter((diff) => diff.before !== diff.after).map(({ before, after }) => ({ before, after }));
  const { changed = false, failed = false, ...rest } = result;
  const kept = Object.entries(rest).filter(([key]) => !ALWAYS_UNSTABLE.test(key));
  const all = { changed, failed, ...Object.fromEntries(kept), ...(changed && shown.length > 0 && { diff: shown }) };
  const fields = Object.entries(step.module === 'shell' ? { rc: result.rc, stdout: result.stdout } : all);
  const stable = fields.filter(([key]) => !step.unstable.includes(key)).sort(([a], [b]) => (a < b ? -1 : 1));
  const text = JSON.stringify(Object.fromEntries(stable));
  return JSON.parse(
    Object.entries(variables).reduce((json, [name, value]) => json.replaceAll(value, `<${name}>`), text),
  );
}
