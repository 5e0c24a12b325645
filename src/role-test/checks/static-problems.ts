import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFile } from '../../disk/status.js';
import { attempt } from '../../errors/attempt.js';
import { describePosition, displayPath } from '../../errors/position.js';
import { UserError } from '../../errors/user-error.js';
import { loadPlaybook } from '../../playbook/load-playbook.js';
import { outlinePlay } from '../../playbook/outline.js';
import type { Task } from '../../playbook/tree.js';
import { openProject } from '../../run/open-project.js';
import { parseYaml } from '../../yaml/parse.js';
import { readSource } from '../section.js';
import type { StepContext } from '../steps/context.js';
import type { Terminal } from '../terminal.js';
import { problemOf, type Problem } from '../verdict.js';
import { emptyKeywords } from './empty-keywords.js';
import { literalSource, moduleOf } from './literal-source.js';
import { loadOwnRoles, type RoleContents } from './role-contents.js';
import { syntaxErrors, wrongChoices } from './task-faults.js';

/** What is wrong in the role's files, also where no run on these hosts would get to it. */
export async function staticProblems(context: StepContext): Promise<Problem[]> {
  const { role, scenario, terminal } = context;
  const { converge = '' } = scenario.playbooks;
  // A fault in one role of a collection is for that role's scenarios.
  const used = await rolesUsedBy(converge, context);
  const faults: UserError[] = [];
  for (const contents of await loadOwnRoles(context, (folder) => folder === role.folder || used.has(folder))) {
    faults.push(...(await faultsOf(contents, dirname(converge), terminal)));
  }
  const keyOf = ({ position, message }: UserError): string => `${position && describePosition(position)} ${message}`;
  return [...new Map(faults.map((fault) => [keyOf(fault), fault])).values()].map(problemOf);
}

async function rolesUsedBy(playbook: string, { runner }: StepContext): Promise<Set<string | undefined>> {
  const { sources } = await openProject(runner.requestFor([playbook], 'converge'));
  const tasks = loadPlaybook(playbook, sources).plays.flatMap((play) => outlinePlay(play, sources).tasks);
  return new Set(tasks.map(({ task }) => task.scope.role?.folder));
}

async function faultsOf(contents: RoleContents, playbookFolder: string, terminal: Terminal): Promise<UserError[]> {
  const tasks = [...contents.tasks, ...contents.handlers];
  const faults = [
    ...contents.brokenIncludes,
    ...contents.templates.map(({ tree }) => tree).filter((tree) => tree instanceof UserError),
  ];
  for (const path of new Set([...contents.taskFiles, ...contents.handlers.map(({ position }) => position.file.path)])) {
    const [document, unloaded] = [attempt(() => parseYaml(readSource(path))), contents.unloaded.get(path)];
    if (unloaded && document instanceof UserError) faults.push(unloaded);
    // It may load where it is used, with the variables and roles that are there.
    else if (unloaded)
      terminal.warn({
        position: unloaded.position,
        message: `${displayPath(path)} is not checked, and not counted for coverage: ${unloaded.message}`,
      });
    else if (!(document instanceof UserError)) faults.push(...emptyKeywords(document));
  }
  const [mayCreateFiles, readme] = [tasks.some(writesOnController), readmeOf(contents.folder)];
  for (const task of tasks) {
    const source = literalSource(task, playbookFolder);
    if (source?.found instanceof UserError) {
      // A file that the README names is for the role's users to provide.
      const mayTurnUp =
        readme.includes(basename(source.name)) || (mayCreateFiles && moduleOf(task) !== 'ansible.builtin.template');
      if (mayTurnUp) terminal.warn(source.found);
      else faults.push(source.found);
    }
    faults.push(...syntaxErrors(task), ...(await wrongChoices(task)));
  }
  return faults;
}

function readmeOf(folder: string): string {
  const paths = readdirSync(folder)
    .filter((name) => /^readme\b/i.test(name))
    .map((name) => join(folder, name));
  return paths
    .filter(isFile)
    .map((path) => readSource(path).text)
    .join('');
}

function writesOnController(task: Task): boolean {
  const { scope, source } = task;
  return (
    moduleOf(task) === 'ansible.builtin.fetch' ||
    source.has('local_action') ||
    scope.keywords.has('delegate_to') ||
    scope.keywords.has('connection')
  );
}
