import type { HostReader } from '../../host/access.js';
import { toText } from '../../values/print.js';
import type { Plan, TaskContext } from '../module.js';
import type { Collector } from './collector.js';
import { gather } from './gather.js';

export interface Choice {
  /** Its one fact, which bears its name, decides. */
  readonly collector: Collector;
  /** The fact's most common value. */
  readonly likely: string;
  planFor(value: string): Promise<Plan>;
}

/**
 * Plans by a fact. If the play has not gathered it, the likely plan is made while the host is asked, which saves a
 * round trip. Planning changes nothing, so a wrong guess is dropped with whatever fault it met.
 */
export async function planByFact(choice: Choice, reader: HostReader, task: TaskContext): Promise<Plan> {
  const { collector, likely, planFor } = choice;
  const known = task.fact(collector.name);
  if (known !== undefined) return planFor(toText(known));
  const guess = planFor(likely);
  const [{ facts }] = await Promise.all([gather(reader, [collector]), guess.catch(() => {})]);
  const value = toText(facts.get(collector.name) ?? '');
  return value === likely ? guess : planFor(value);
}
