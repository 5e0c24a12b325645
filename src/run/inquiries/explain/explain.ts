import { hostsMatching } from '../../../engine/play/host-order.js';
import type { PreparedPlay } from '../../../engine/play/prepared-play.js';
import type { Run } from '../../../engine/run.js';
import { didYouMean } from '../../../errors/suggest.js';
import { UserError } from '../../../errors/user-error.js';
import { writtenTitle } from '../../../playbook/selection.js';
import type { Role, Scope } from '../../../playbook/tree.js';
import { oneLine } from '../../../report/printable.js';
import { hostList } from '../../../report/review/host-list.js';
import { groupBy } from '../../../values/group-by.js';
import { usesOf } from '../../../vars/uses.js';
import type { RawDict } from '../../../values/raw-value.js';
import { playKeywords } from '../../preflight.js';
import { placeOf } from './answer-text.js';
import { Explainer, type Answer } from './explainer.js';
import { namesSetBy, settersOf } from './setters.js';

const MOST_PLACES_NAMED = 5;

/** Hosts with one answer, and where in the play it holds: nowhere in particular for the play's own. */
interface Finding {
  readonly answer: Answer;
  readonly hosts: readonly string[];
  readonly places: readonly string[];
}

/** `--explain`: the value that each host has before any task has run, and where it comes from. */
export function explainVariable(run: Run, plays: readonly PreparedPlay[], name: string): string[] {
  const explained = plays.flatMap((prepared) => {
    const hosts = hostsMatching(playKeywords(run, prepared).texts('hosts'), run);
    const explainer = new Explainer(run, prepared.play);
    return hosts.length === 0
      ? []
      : [{ prepared, hosts, explainer, findings: findingsOf(name, prepared, hosts, explainer) }];
  });
  if (explained.length === 0) throw new UserError('no play has a host, so there is no value to explain');

  const answers = explained.flatMap(({ findings }) => findings.map(({ answer }) => answer));
  const names = new Set([name, ...answers.flatMap(({ uses }) => uses)]);
  const setters = explained.flatMap(({ prepared, hosts, explainer }) =>
    settersOf(names, prepared, (scope) => explainer.templater(hosts[0], scope)),
  );
  if (!answers.some(({ isDefined }) => isDefined) && !setters.some((setter) => setter.names.includes(name))) {
    const known = explained.flatMap(({ prepared, hosts, explainer }) => [...knownNames(prepared, hosts, explainer)]);
    const suggestion = didYouMean(name, known);
    if (suggestion !== undefined || setters.length === 0) {
      throw new UserError(`no host of these plays has a variable "${oneLine(name)}"`, { hint: suggestion });
    }
  }

  const texts = groupBy(explained, ({ findings }) => findings.flatMap(findingLines).join('\n'));
  return [
    ...Array.from(texts, ([text, same]) => {
      const titles = same.map(({ prepared: { play } }) => `"${oneLine(play.title)}" (${placeOf(play.position)})`);
      return `\n${oneLine(name)} in the play ${titles.join(', ')}\n${text}`;
    }),
    ...(setters.length > 0
      ? ['', 'May change during the run:', ...new Set(setters.map(({ text }) => `  ${text}`))]
      : []),
  ];
}

function findingsOf(name: string, prepared: PreparedPlay, hosts: readonly string[], explainer: Explainer): Finding[] {
  const answersIn = (scope: Scope, around?: Map<string, Answer>): Map<string, Answer> =>
    new Map(hosts.map((host) => [host, explainer.answer(name, host, scope, around?.get(host))]));
  const ofPlay = answersIn(prepared.play.scope);
  const findings = byAnswer([...ofPlay], []);
  const uses = new Set([name, ...findings.flatMap(({ answer }) => answer.uses)]);
  const ofRoles = new Map<Role | undefined, Map<string, Answer>>([[undefined, ofPlay]]);
  for (const { scope, place } of placesOf(prepared, uses)) {
    const around = ofRoles.get(scope.role) ?? ofPlay;
    const answers = answersIn(scope, around);
    if (!ofRoles.has(scope.role)) ofRoles.set(scope.role, answers);
    const differing = [...answers].filter(([host, { verdict }]) => verdict !== around.get(host)?.verdict);
    findings.push(...byAnswer(differing, [place]));
  }
  const alike = groupBy(findings, ({ answer, hosts: some, places }) =>
    JSON.stringify([answer.lines, some, places.length]),
  );
  return Array.from(alike.values(), (same) => ({
    ...same[0],
    places: [...new Set(same.flatMap(({ places }) => places))],
  }));
}

/** Each role, and each task whose own or inherited `vars` bear on these names. Tasks that see the same count once. */
function placesOf({ outline }: PreparedPlay, uses: ReadonlySet<string>): { scope: Scope; place: string }[] {
  const tasks = outline.tasks.map(({ task }) => task);
  const dicts = [...new Set(tasks.flatMap(({ scope }) => layersOf(scope)))];
  const names = new Set(uses);
  for (const name of names)
    for (const dict of dicts) for (const used of usesOf(dict.get(name) ?? null)) names.add(used);
  const bearing = new Map(
    dicts.filter((dict) => [...names].some((name) => dict.has(name))).map((dict, index) => [dict, index]),
  );

  return [...groupBy(tasks, ({ scope }) => scope.role)].flatMap(([role, ofRole]) => {
    const alike = groupBy(ofRole, ({ scope }) =>
      layersOf(scope)
        .flatMap((dict) => bearing.get(dict) ?? [])
        .join(),
    );
    // What the fewest layers bear on is what the role sees as such.
    const plainFirst = [...alike].toSorted(([one], [other]) => one.length - other.length);
    return plainFirst.map(([, [first, ...others]], index) => {
      if (role && index === 0) return { scope: first.scope, place: `the role ${oneLine(role.name)}` };
      const more = others.length > 0 ? ` and ${others.length} more` : '';
      return {
        scope: first.scope,
        place: `the task "${oneLine(writtenTitle(first))}" (${placeOf(first.position)})${more}`,
      };
    });
  });
}

/** The answer of most hosts comes first. */
function byAnswer(answers: readonly (readonly [string, Answer])[], places: readonly string[]): Finding[] {
  const alike = groupBy(answers, ([, { lines }]) => lines.join('\n'));
  const findings = Array.from(alike.values(), (same) => ({
    answer: same[0][1],
    hosts: same.map(([host]) => host),
    places,
  }));
  return findings.toSorted((one, other) => other.hosts.length - one.hosts.length);
}

function findingLines({ answer, hosts, places }: Finding): string[] {
  const [value, ...reasons] = answer.lines;
  const unnamed = places.length - MOST_PLACES_NAMED;
  const where = `${places.slice(0, MOST_PLACES_NAMED).join(', ')}${unnamed > 0 ? ` and ${unnamed} other places` : ''}`;
  return [
    '',
    `${oneLine(hostList(hosts))}${where && `, in ${where}`}: ${value}`,
    ...reasons.map((line) => `  ${line}`),
  ];
}

function knownNames({ play, outline }: PreparedPlay, hosts: readonly string[], explainer: Explainer): Set<string> {
  const tasks = outline.tasks.map(({ task }) => task);
  const dicts = new Set(tasks.flatMap(({ scope }) => layersOf(scope)));
  return new Set([
    ...hosts.flatMap((host) => [...explainer.templater(host, play.scope).variables.names()]),
    ...[...dicts].flatMap((dict) => [...dict.keys()].map(String)),
    ...tasks.flatMap(namesSetBy),
  ]);
}

function layersOf({ roleDefaults, roleVars, vars, parameters }: Scope): RawDict[] {
  return [...roleDefaults, ...roleVars, ...vars, ...parameters];
}
