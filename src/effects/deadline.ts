import type { Context, Script } from 'node:vm';

let sandbox: { readonly script: Script; readonly context: Context } | undefined;

/**
 * What `work` gives, or `undefined` if it was cut off. Only V8 can stop a running regular expression, and it then runs
 * no `finally`, so the work must change nothing. A call costs about 0.1 ms.
 */
export function withinTime<Result extends object>(milliseconds: number, work: () => Result): Result | undefined {
  const vm = process.getBuiltinModule('node:vm');
  const { script, context } = (sandbox ??= { script: new vm.Script('work()'), context: vm.createContext() });
  context['work'] = work;
  try {
    return script.runInContext(context, { timeout: Math.ceil(milliseconds), displayErrors: false });
  } catch (error) {
    if (Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context['work'] = undefined;
  }
}
