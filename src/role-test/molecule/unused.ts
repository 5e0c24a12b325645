import type { Scenario } from '../scenario.js';
import type { Section } from '../section.js';

type Warning = Scenario['warnings'][number];

/** A warning for each setting that a scenario can run without, and that is not followed. */
export function unusedSettings(config: Section): Warning[] {
  const besides = (key: string, used: readonly string[]): string[] =>
    config
      .section(key)
      .keys()
      .filter((name) => !used.includes(name))
      .map((name) => `${key}.${name}`);
  const unused = [
    ...(config.has('lint') ? ['lint'] : []),
    ...(config.section('provisioner').has('lint') ? ['provisioner.lint'] : []),
    ...besides('driver', ['name']),
    ...besides('verifier', ['name', 'enabled', 'env']),
  ];
  const logsIn = config.sections('platforms').some((platform) => platform.section('registry').has('credentials'));
  return [
    ...(unused.length > 0 ? [{ message: `these settings of molecule.yml have no effect: ${unused.join(', ')}` }] : []),
    ...(logsIn ? [{ message: 'registry.credentials is not used: log in with the engine\'s own "login" first' }] : []),
  ];
}
