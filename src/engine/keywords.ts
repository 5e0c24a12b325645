import { LoadError, UserError } from '../errors/user-error.js';
import { toBoolean, toFloat } from '../modules/arguments.js';
import type { Keyword, PlayHead, Task } from '../playbook/tree.js';
import type { Templater } from '../template/contract.js';
import { toText } from '../values/print.js';
import type { Value } from '../values/value.js';

/** Reads the keywords of a task or a play, each rendered and converted when it is asked for. */
export class Keywords {
  constructor(
    /** The keyword as written. With `around` set, as written outside the task. */
    private readonly written: (name: string, around: boolean) => Keyword | undefined,
    private readonly templater: Templater,
    private readonly Fault = UserError,
  ) {}

  static ofTask({ scope, outerScope, source, position }: Task, templater: Templater): Keywords {
    return new Keywords((name, around) => {
      if (around) return outerScope.keywords.get(name);
      const value = source.get(name);
      return scope.keywords.get(name) ?? (value === undefined ? undefined : { value, position });
    }, templater);
  }

  static ofPlay({ source }: PlayHead, templater: Templater): Keywords {
    return new Keywords(
      (name, around) => {
        const value = around ? undefined : source.get(name);
        return value === undefined ? undefined : { value, position: source.valuePosition(name) };
      },
      templater,
      LoadError,
    );
  }

  flag(name: string): boolean | undefined {
    return this.read(name, toBoolean);
  }

  number(name: string): number | undefined {
    return this.read(name, toFloat);
  }

  text(name: string): string | undefined {
    return this.read(name, toText);
  }

  /** A lone value is a list of one, and lists within it are opened. */
  texts(name: string): string[] {
    return this.read(name, textsIn) ?? [];
  }

  /** A keyword that comes out as `omit` is as good as not written, so the one around it holds. */
  read<Type>(
    name: string,
    convert: (value: Value) => Type,
    { keepsNull = false, around = false } = {},
  ): Type | undefined {
    const keyword = this.written(name, around);
    if (keyword === undefined) return undefined;
    try {
      const value = this.templater.resolve(keyword.value);
      if (value === undefined) return around ? undefined : this.read(name, convert, { keepsNull, around: true });
      return value === null && !keepsNull ? undefined : convert(value);
    } catch (cause) {
      if (!(cause instanceof UserError)) throw cause;
      const position = cause.position ?? keyword.position;
      throw new this.Fault(`Error processing keyword '${name}': ${cause.message}`, {
        position,
        hint: cause.hint,
        cause,
      });
    }
  }
}

function textsIn(value: Value): string[] {
  return Array.isArray(value) ? value.flatMap(textsIn) : value === null ? [] : [toText(value)];
}
