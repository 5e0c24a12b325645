import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));
const ARROW = '\n  => ';

/** Each file has expressions, one a line, and under each what ansible-core made of it. */
export function answerFiles() {
  return readdirSync(join(FIXTURES, 'answers')).map((name) => join(FIXTURES, 'answers', name));
}

export function readAnswers(path: string) {
  return [...readFileSync(path, 'utf8').matchAll(/^(\S[^\n]*)(?:\n {2}=> ([^\n]*))?/gm)].map(
    ([, expression = '', answer]) => ({ expression, answer }),
  );
}

export function writeAnswers(path: string, answers: readonly { expression: string; answer: string }[]) {
  writeFileSync(path, answers.map(({ expression, answer }) => `${expression}${ARROW}${answer}\n`).join(''));
}

/** Renders to Python's `repr` of the value, which shows its type, or to `undefined`. A failure is recorded as `error`. */
export function templateFor(expression: string) {
  return `{% set answer = ${expression} %}{{ 'undefined' if answer is undefined else ([answer] | string)[1:-1] | replace(playbook_dir, '.') }}`;
}
