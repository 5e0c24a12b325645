import { attempt } from '../../errors/attempt.js';
import { didYouMean } from '../../errors/suggest.js';
import { UserError } from '../../errors/user-error.js';
import { nativeModule } from '../../modules/registry.js';
import type { Task } from '../../playbook/tree.js';
import type { Expression } from '../../template/contract.js';
import { placed } from '../../template/runtime/origin.js';
import { parseExpression, parseTemplate } from '../../template/syntax/parse.js';
import { INLINE_SYNTAX, TemplateSyntaxError } from '../../template/syntax/syntax.js';
import { toText } from '../../values/print.js';
import { holdsJinja, textsIn } from '../../values/raw-value.js';
import { argumentPosition, moduleOf } from './literal-source.js';

const CHOICE_SEPARATOR = ' | ';

/** The literal arguments of a native module that are none of its choices, or no boolean where it takes one. */
export async function wrongChoices(task: Task): Promise<UserError[]> {
  const module = await nativeModule(moduleOf(task) ?? '')?.load();
  return Object.entries(module?.args ?? {}).flatMap(([name, { traits }]) => {
    const key = [name, ...traits.aliases].find((spelling) => task.action.args.has(spelling)) ?? name;
    const value = task.action.args.get(key) ?? null;
    const hasChoices = traits.typeName.includes(CHOICE_SEPARATOR) || traits.typeName === 'boolean';
    if (!hasChoices || typeof value === 'object' || value === '') return [];
    const converted = attempt(() => traits.convert(value));
    if (!(converted instanceof UserError)) return [];
    const hint = didYouMean(toText(value), traits.typeName.split(CHOICE_SEPARATOR));
    return [
      new UserError(`${task.action.name}: ${key} ${converted.message}`, {
        position: argumentPosition(task, key),
        hint,
      }),
    ];
  });
}

/** The syntax errors in a task's arguments, loop and conditions. */
export function syntaxErrors({ action, loop, scope, changedWhen, failedWhen, until }: Task): UserError[] {
  const texts = [action.args, loop?.items ?? null].flatMap(textsIn);
  // What a condition with braces means depends on the version, and on what they give.
  const conditions = [...scope.when, ...changedWhen, ...failedWhen, ...until].filter(
    ({ source }) => source.trim() !== '' && !holdsJinja(source),
  );
  return [
    ...texts.flatMap((text) => syntaxError(text, (source) => parseTemplate(source, INLINE_SYNTAX))),
    ...conditions.flatMap((condition) => syntaxError(condition, parseExpression)),
  ];
}

function syntaxError(origin: Expression, parse: (source: string) => unknown): UserError[] {
  const tree = attempt(() => parse(origin.source));
  return tree instanceof TemplateSyntaxError ? [placed(tree, origin, tree.offset)] : [];
}
