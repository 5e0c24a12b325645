import { withoutEffects } from '../../../effects/evaluation.js';
import type { Project } from '../../../engine/run.js';
import { attempt, attemptOr } from '../../../errors/attempt.js';
import { UserError } from '../../../errors/user-error.js';
import { resolveTarget } from '../../../host/target.js';
import type { Play, Task } from '../../../playbook/tree.js';
import type { RawDict, RawValue } from '../../../values/raw-value.js';
import { positionIn } from '../../../vars/layers.js';
import { PlayVariables } from '../../../vars/play-variables.js';
import { missing, type Finding } from './finding.js';

/** The variables that choose a plugin by its name, each with its keyword. */
const CHOICES = [
  { variable: 'ansible_connection', keyword: 'connection' },
  { variable: 'ansible_become_method', keyword: 'become_method' },
  { variable: 'ansible_shell_type', keyword: 'shell type' },
] as const;

type Choice = (typeof CHOICES)[number];

/** The connections, become methods and shells that are unsupported, wherever they are chosen. */
export function connectionFindings(
  project: Project,
  play: Play,
  tasks: readonly Task[],
  dicts: readonly RawDict[],
): Finding[] {
  const { inventory, settings } = project;
  const variables = new PlayVariables(project.variables, play, play.publicRoles);
  const facts = tasks
    .filter(({ action }) => /(^|\.)(set_fact|add_host)$/.test(action.name))
    .map(({ action }) => action.args);
  return CHOICES.flatMap((choice) => {
    const faults = new Map<string, UserError | undefined>();
    const check = (name: RawValue | undefined, place: Finding['place']): Finding[] => {
      if (typeof name !== 'string') return [];
      if (!faults.has(name)) faults.set(name, faultOf(choice, name, project));
      const fault = faults.get(name);
      return fault ? [missing(choice.keyword, fault, place)] : [];
    };
    const rendered = (host: string): RawValue | undefined =>
      attemptOr(undefined, () => withoutEffects(() => variables.templater(host, play.scope).variable(choice.variable)));
    const configured = {
      connection: settings.transport,
      become_method: settings.becomeMethod,
      'shell type': undefined,
    };
    return [
      ...check(configured[choice.keyword], 'the settings'),
      ...tasks
        .flatMap(({ scope }) => scope.keywords.get(choice.keyword) ?? [])
        .flatMap((at) => check(at.value, at.position)),
      ...[...dicts, ...facts].flatMap((dict) => check(dict.get(choice.variable), positionIn(dict, choice.variable))),
      ...inventory.hostNames().flatMap((host) => check(rendered(host), `host ${host}`)),
    ];
  });
}

function faultOf({ variable }: Choice, name: string, { settings }: Project): UserError | undefined {
  const target = attempt(() =>
    resolveTarget({
      hostName: 'any',
      variable: (asked) => (asked === variable ? name : undefined),
      keywords: { connection: 'local', become: true, becomeMethod: 'sudo' },
      settings,
      passwords: {},
    }),
  );
  return target instanceof UserError ? target : undefined;
}
