import type { HostReader } from '../../host/access.js';
import { stdoutText, succeeded } from '../../host/command-result.js';
import { toText } from '../../values/print.js';
import type { Value } from '../../values/value.js';
import { rule } from '../argument-rules.js';
import { arg } from '../arguments.js';
import { defineModule, ModuleFailure, type Change } from '../module.js';

const TYPES = [
  'boolean',
  'error',
  'multiselect',
  'note',
  'password',
  'seen',
  'select',
  'string',
  'text',
  'title',
] as const;
const PASSWORD_OMITTED = '(password omitted)';

export const debconf = defineModule({
  name: 'ansible.builtin.debconf',
  args: {
    name: arg.string().alias('pkg'),
    question: arg.string().alias('selection', 'setting').optional(),
    vtype: arg.oneOf(...TYPES).optional(),
    value: arg.value().alias('answer').optional(),
    unseen: arg.boolean().default(false),
  },
  rules: [rule.together('question', 'vtype', 'value')],

  async inspect({ name, question = '', vtype }, reader) {
    // debconf reads words with spaces between them, one setting a line.
    if (!/^[^\s#-]\S*$/.test(name)) throw new ModuleFailure(`"${name}" cannot be the name of a package`);
    if (/\s/.test(question)) throw new ModuleFailure(`"${question}" cannot be the name of a question`);
    const [answers, password] = await Promise.all([
      readAnswers(reader, name),
      vtype === 'password' ? readPassword(reader, name, question) : undefined,
    ]);
    return { answers, password };
  },

  plan({ name, question, vtype, value, unseen }, { answers, password }, { reapply }) {
    const unchanged = { result: { msg: '', current: answers }, changes: [] };
    if (question === undefined || vtype === undefined || value === undefined) return unchanged;
    const wanted = answerText(value, vtype);
    const current = vtype === 'password' ? password : answers.get(question);
    if (current !== undefined && comparable(current, value, vtype) === comparable(wanted, value, vtype) && !reapply)
      return unchanged;

    const shown = vtype === 'password' ? PASSWORD_OMITTED : wanted;
    // Ansible lists the package's other answers only beside a question that it does not have yet.
    const previous = new Map(answers.has(question) ? [] : answers).set(question, answers.get(question) ?? '');
    const change: Change = {
      summary: `answer ${question}`,
      diff: { before: previous, after: new Map(previous).set(question, shown) },
      async apply(writer) {
        const words = ['debconf-set-selections', ...(unseen ? ['--unseen'] : [])];
        const stdin = `${name} ${question} ${vtype} ${wanted}\n`;
        succeeded(await writer.run(words, { stdin, leavesNothing: true }), `answering ${question}`);
      },
    };
    return { result: { msg: '', current: new Map([[question, shown]]), previous }, changes: [change] };
  },
});

async function readAnswers(reader: HostReader, name: string): Promise<Map<string, string>> {
  const listing = stdoutText(succeeded(await reader.query(['debconf-show', name]), `reading the answers for ${name}`));
  const lines = listing.matchAll(/^[* ] ([^\s:]+):(.*)$/gm);
  return new Map(Array.from(lines, ([, question = '', answer = '']) => [question, answer.trim()]));
}

async function readPassword(reader: HostReader, name: string, question: string): Promise<string | undefined> {
  const listing = stdoutText(
    succeeded(await reader.query(['debconf-get-selections']), 'reading a password from debconf'),
  );
  const start = `${name}\t${question}\tpassword\t`;
  return listing
    .split('\n')
    .find((line) => line.startsWith(start))
    ?.slice(start.length);
}

function answerText(value: Value, type: string): string {
  const text = Array.isArray(value) ? choicesText(value, type) : toText(value);
  if (/\n./s.test(text.trimEnd())) throw new ModuleFailure('an answer cannot have more than one line');
  return type === 'boolean' || type === 'seen' ? text.toLowerCase() : text.trimEnd();
}

function choicesText(choices: readonly Value[], type: string): string {
  if (type !== 'multiselect') throw new ModuleFailure(`a list is an answer only for vtype multiselect, not ${type}`);
  if (choices.some((choice) => typeof choice !== 'string')) {
    throw new ModuleFailure("Invalid value provided for 'multiselect': each item must be text");
  }
  return choices
    .map((choice) => toText(choice))
    .toSorted()
    .join(', ');
}

/** The order of choices counts only where the task gives them as text. */
function comparable(answer: string, given: Value, type: string): string {
  if (Array.isArray(given)) return answer.split(', ').toSorted().join(', ');
  return type === 'boolean' ? answer.toLowerCase() : answer.trim();
}
