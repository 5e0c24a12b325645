import { itemsAt, requireMapping } from '../../playbook/fields.js';
import type { Play } from '../../playbook/tree.js';
import { toText } from '../../values/print.js';
import { trustedText, type RawDict, type RawValue } from '../../values/raw-value.js';
import { dict } from '../../values/value.js';
import { Keywords } from '../keywords.js';
import type { Run } from '../run.js';
import { PlayVariables } from '../../vars/play-variables.js';

/** Asks for each variable of `vars_prompt` that `-e` does not give. */
export async function askForVariables(run: Run, play: Play): Promise<RawDict> {
  const answers: RawDict = new Map();
  for (const item of itemsAt(play.source, 'vars_prompt')) {
    const templater = new PlayVariables(run.variables, play, play.roles, answers).templater(undefined, play.scope);
    const entry = Keywords.ofPlay({ ...play, source: requireMapping(item, 'a prompt') }, templater);
    const name = entry.text('name') ?? '';
    if (run.variables.extra.get(name) !== undefined) continue;

    const fallback = entry.read('default', (value) => value);
    const question = `${entry.text('prompt') ?? name}${fallback === undefined ? '' : ` [${toText(fallback)}]`}: `;
    const typed = await ask(run, question, entry);
    // With no terminal and no default, Ansible gives the text "None".
    const answer = typed || toText(fallback ?? typed ?? null);
    const scheme = entry.text('encrypt');
    const size = entry.number('salt_size');
    const given = dict({ answer, scheme, salt: entry.text('salt') ?? null, size: size ? BigInt(size) : null });
    const hashed = (): RawValue =>
      templater
        .with(new Map([['given', given]]))
        .evaluate({ source: 'given.answer | password_hash(given.scheme, given.salt, given.size)', ...item });
    answers.set(name, scheme ? hashed() : entry.flag('unsafe') ? answer : trustedText(answer, item.position));
  }
  return answers;
}

async function ask(run: Run, question: string, entry: Keywords): Promise<string | undefined> {
  const options = { echo: entry.flag('private') === false };
  for (;;) {
    const answer = await run.prompt(question, options);
    if (answer === undefined && !run.stop.aborted) run.services.warn('Not prompting as we are not in interactive mode');
    if (answer === undefined || !entry.flag('confirm')) return answer;
    if (answer === (await run.prompt(`confirm ${question}`, options))) return answer;
    run.emit({ kind: 'message', text: '***** VALUES ENTERED DO NOT MATCH ****', verbosity: 0 });
  }
}
