import { describeFollowedVersion } from '../../config/followed-version.js';
import { unsupportedSettings } from '../../config/settings.js';
import { strategyOf } from '../../engine/play/open-play.js';
import type { PreparedPlay } from '../../engine/play/prepared-play.js';
import type { Run } from '../../engine/run.js';
import { attempt, attemptOr } from '../../errors/attempt.js';
import { UserError } from '../../errors/user-error.js';
import type { PythonPluginKind } from '../../modules/python-plugins.js';
import type { Plugins } from '../../plugins/plugins.js';
import { FILE_SYNTAX } from '../../template/syntax/syntax.js';
import { playKeywords } from '../preflight.js';
import { moduleUse } from '../uses.js';
import { connectionFindings } from './compat/connections.js';
import { missing, type Finding } from './compat/finding.js';
import { possibleTasks } from './compat/possible-tasks.js';
import { scanFiles, scanRoleFiles, scanTask, variablesOf } from './compat/reachable-templates.js';
import { reportLines } from './compat/report.js';
import { TemplateScan } from './compat/template-scan.js';

/** `--check-compat`: whether all that the settings, the inventory and the plays call for is there. */
export async function compatReport(
  run: Run,
  plays: readonly PreparedPlay[],
  plugins: Plugins,
): Promise<{ lines: string[]; isComplete: boolean }> {
  const scan = new TemplateScan(run);
  const found: Finding[][] = [await settingFindings(run, plugins)];
  for (const prepared of plays) found.push(await playFindings(run, prepared, scan, plugins));
  for (const folder of run.sources.roleFolders) scanRoleFiles(folder, run, scan);
  for (const { use, position } of scan.plugins)
    found.push([await pluginFinding(plugins, use.kind, use.name, position)]);
  const findings = [...found.flat(), ...scan.faults];
  return {
    lines: reportLines(findings, describeFollowedVersion(run.settings), run.settings.verbosity > 0),
    isComplete: findings.every(({ support }) => support !== 'missing'),
  };
}

async function settingFindings({ settings }: Run, plugins: Plugins): Promise<Finding[]> {
  const findings = unsupportedSettings(settings).map(({ name, instead, position }): Finding => {
    return {
      support: 'missing',
      subject: `setting ${name}`,
      reason: `it is unsupported, and ${instead}`,
      place: position,
    };
  });
  for (const error of plugins.inventory.unreadSources.values()) findings.push(missing('inventory', error));
  for (const [kind, name] of plugins.configured()) findings.push(await pluginFinding(plugins, kind, name));
  return findings;
}

async function playFindings(
  run: Run,
  prepared: PreparedPlay,
  scan: TemplateScan,
  plugins: Plugins,
): Promise<Finding[]> {
  const { play } = prepared;
  const { tasks, findings } = possibleTasks(prepared, run.sources);
  const strategy = attemptOr(undefined, () => playKeywords(run, prepared).text('strategy')) ?? run.settings.strategy;
  const fault = attempt(() => strategyOf(play, strategy));
  if (fault instanceof UserError) findings.push(missing('strategy', fault));
  for (const task of tasks) {
    scanTask(task, play, run, scan);
    const use = await moduleUse(task, play, run);
    if (use?.actionPlugin !== undefined)
      findings.push(await pluginFinding(plugins, 'action', use.actionPlugin, use.position));
    else if (use) findings.push({ ...use, subject: `module ${use.name}`, place: use.position });
  }
  const dicts = variablesOf(run, play, tasks, scan);
  const keywords = [...play.source].filter(([key]) => !/tasks$|^(handlers|roles)$/.test(String(key)));
  const named = [...dicts, ...keywords.map(([, value]) => value)].flatMap((value) => scan.value(value, play.position));
  const folders = [...run.sources.roleFolders, play.folder].flatMap((folder) => [`${folder}/templates`, folder]);
  scanFiles(named, folders, FILE_SYNTAX, scan);
  return [...findings, ...connectionFindings(run, play, tasks, dicts)];
}

async function pluginFinding(
  plugins: Plugins,
  kind: PythonPluginKind,
  name: string,
  place?: Finding['place'],
): Promise<Finding> {
  const subject = `${kind} ${name}`;
  const fault = await plugins.faultOf(kind, name);
  return fault ? missing(subject, fault, place) : { support: 'python', subject, place };
}
