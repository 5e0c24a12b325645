import { toText } from '../../values/print.js';
import { arg } from '../arguments.js';
import { planByFact } from '../facts/by-fact.js';
import { packageManager } from '../facts/collectors/managers.js';
import { defineModule, ModuleFailure, type Plan } from '../module.js';

/** Hands all its arguments but `use` to the module of the host's package manager. */
export const anyPackage = defineModule({
  name: 'ansible.builtin.package',
  args: { use: arg.string().default('auto') },
  takesOtherArguments: true,

  inspect({ use }, reader, task) {
    const planFor = async (manager: string): Promise<Plan> => {
      if (manager !== 'unknown') return task.planThrough(manager, task.otherArguments);
      throw new ModuleFailure('Could not detect which package manager to use. Try setting the "use" option.');
    };
    const chosen = use === 'auto' ? toText(task.templater.variable('ansible_package_use') ?? use) : use;
    if (chosen !== 'auto') return planFor(chosen);
    return planByFact({ collector: packageManager, likely: 'apt', planFor }, reader, task);
  },

  plan: (_, plan) => plan,
});
