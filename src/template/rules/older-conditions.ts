// A condition with braces is first rendered to text, which is then its code: `when: "{{ count }} > 0"`.
import { attempt } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import { holdsJinja } from '../../values/raw-value.js';
import { defined } from '../../values/undefined.js';
import type { Value } from '../../values/value.js';
import { conditionProgram, expressionProgram, inlineProgram } from '../compile/program.js';
import type { Expression, TemplateServices } from '../contract.js';
import type { Environment } from '../runtime/frame.js';
import { Output } from '../runtime/output.js';
import { run } from '../runtime/render.js';
import { isWholeTemplate } from '../syntax/parse.js';
import { LiteralOutput, TextOutput } from './older-output.js';
import { unrolled } from './older-views.js';

/** Such text can end no string, and call nothing. */
const ONE_WORD = /^[\w.:/@+-]*$/;

export function olderCondition({ source, position }: Expression, environment: Environment): Value | undefined {
  const { caches } = environment.services;
  const origin = { source: source.trim(), position };
  if (origin.source === '') return undefined;
  // Where all braces stand inside strings, those are rendered as values, and no data can become code.
  const asWritten = isWholeTemplate(origin.source) ? undefined : attempt(() => conditionProgram(origin, caches));
  if (asWritten instanceof UserError && !holdsJinja(origin.source)) throw asWritten;
  if (asWritten && !(asWritten instanceof UserError)) {
    return run({ program: asWritten, origin }, environment, () => new LiteralOutput(), new ValueOutput());
  }
  const code = new CodeOutput(origin.source, environment.services);
  const text = run({ program: inlineProgram(origin, caches), origin }, environment, () => new LiteralOutput(), code);
  if (typeof text !== 'string') return text;
  if (text.trim() === '') return undefined;
  const made = { source: text, position };
  return run(
    { program: expressionProgram(made, caches), origin: made },
    environment,
    () => new LiteralOutput(),
    new ValueOutput(),
  );
}

/** The value of an expression, as it is. */
class ValueOutput extends Output {
  write(value: Value): void {
    this.add(defined(value));
  }

  result(): Value {
    return this.pieces[0] ?? null;
  }
}

/** Code for a condition. A host must not be able to write any. */
class CodeOutput extends TextOutput {
  private isHarmless = true;

  constructor(
    private readonly source: string,
    private readonly services: TemplateServices,
  ) {
    super();
  }

  override result(): Value {
    const [only] = this.pieces;
    if (this.count === 1 && only !== undefined && typeof only !== 'string') return only;
    if (this.isHarmless) return super.result();
    throw new UserError(
      'this condition holds text that stands in none of your files, and such text is never evaluated',
      {
        hint: 'write the condition without {{ }}',
      },
    );
  }

  override write(value: Value): void {
    super.write(value);
    this.isHarmless &&= this.mayBeCode(unrolled(value));
  }

  private mayBeCode(value: Value): boolean {
    if (value instanceof Map) return [...value].flat().every((part) => this.mayBeCode(part));
    if (Array.isArray(value)) return value.every((part) => this.mayBeCode(part));
    if (typeof value !== 'string') return typeof value !== 'object' || value === null;
    return ONE_WORD.test(value) || this.source.includes(value) || this.services.isWrittenByUser(value);
  }
}
