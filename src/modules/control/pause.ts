import { setTimeout as delay } from 'node:timers/promises';
import { repr } from '../../values/print.js';
import { rule } from '../argument-rules.js';
import { arg, toFloat } from '../arguments.js';
import { momentText } from '../clock-text.js';
import { defineModule, type TaskContext } from '../module.js';

export const pause = defineModule({
  name: 'ansible.builtin.pause',
  args: {
    minutes: arg.custom('integer', toFloat).optional(),
    seconds: arg.custom('integer', toFloat).optional(),
    prompt: arg.string().optional(),
    echo: arg.boolean().default(true),
  },
  rules: [rule.exclusive('minutes', 'seconds')],
  isAction: () => true,

  async inspect({ minutes, seconds, prompt, echo }, _reader, task) {
    const start = Date.now();
    const duration = minutes === undefined ? seconds : minutes * 60;
    const answer = await (duration === undefined ? ask(prompt, echo, task) : wait(duration, prompt, task));
    return { start, stop: Date.now(), answer };
  },

  plan({ seconds, echo }, { start, stop, answer }) {
    const elapsed = (stop - start) / 1000;
    const [amount, unit] = seconds === undefined ? [elapsed / 60, 'minutes'] : [elapsed, 'seconds'];
    return {
      result: {
        rc: 0n,
        stdout: `Paused for ${repr(Number(amount.toFixed(2)))} ${unit}`,
        stderr: '',
        start: momentText(start),
        stop: momentText(stop),
        delta: BigInt(Math.floor(elapsed)),
        echo,
        user_input: answer ?? '',
      },
      changes: [],
      warnings: answer === undefined ? ['Not waiting for response to prompt as stdin is not interactive'] : [],
    };
  },
});

function ask(prompt: string | undefined, echo: boolean, task: TaskContext): Promise<string | undefined> {
  const question = prompt ?? 'Press enter to continue, Ctrl+C to interrupt';
  return task.prompt(`${question}${echo ? '' : ' (output is hidden)'}:`, { echo });
}

async function wait(duration: number, prompt: string | undefined, task: TaskContext): Promise<string> {
  const seconds = Math.max(1, Math.trunc(duration));
  task.say(`Pausing for ${seconds} seconds`);
  if (prompt !== undefined) task.say(prompt);
  // A timer may fire a millisecond early by the clock, and `delta` is rounded down.
  await delay(seconds * 1000 + 2, undefined, { signal: task.signal });
  return '';
}
