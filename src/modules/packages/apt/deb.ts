import { randomBytes } from 'node:crypto';
import type { HostReader, HostWriter } from '../../../host/access.js';
import { scratchOnly } from '../../../host/files/scratch.js';
import { operand } from '../../../host/files/paths.js';
import { stdoutText, succeeded } from '../../../host/command-result.js';
import type { Fields } from '../../../values/value.js';
import { ModuleFailure, type Change, type Plan, type TaskContext } from '../../module.js';
import { download } from '../../network/download.js';
import { plannedLater } from '../../planned-later.js';
import { aptGetChange, aptRunOf, dpkgOptions } from './apt-get.js';
import type { AptArguments } from './arguments.js';
import { readDpkgStatus, type DpkgStatus } from './installed.js';
import { printedBy, runApt } from './run-apt.js';
import { compareVersions } from './version.js';

interface Deb {
  readonly path: string;
  readonly control: ReadonlyMap<string, string>;
}

export interface DebSurvey {
  readonly debs: readonly Deb[];
  readonly status: DpkgStatus;
}

const FIELDS = ['Package', 'Version', 'Architecture', 'Pre-Depends', 'Depends', 'Recommends'];

/** `paths` has commas between several files. */
export async function surveyDebs(reader: HostReader, paths: string): Promise<DebSurvey> {
  const reading = Promise.all(paths.split(',').map((path) => readDeb(reader, path)));
  const [debs, status] = await Promise.all([reading, readDpkgStatus(reader)]);
  return { debs, status };
}

export function planDebs({ debs, status }: DebSurvey, args: AptArguments, task: TaskContext): Plan {
  const wanted = debs.filter((deb) => isWanted(deb, status, args) || task.reapply);
  const changes = wanted.length > 0 ? [installChange(wanted, args, task)] : [];
  return { result: { stdout: '', stderr: '' }, changes };
}

/** Only the file tells which package and version it holds, so it is fetched on every run, in check mode too. */
export function downloadedDebChange(url: string, args: AptArguments, task: TaskContext): Change {
  const folder = `/tmp/conn3x-${randomBytes(8).toString('hex')}`;
  const path = `${folder}/package.deb`;
  const install = plannedLater('install a downloaded package', async (reader) =>
    planDebs(await surveyDebs(reader, path), args, task),
  );
  const withFile = async (host: HostWriter, use: () => Promise<Fields | void>): Promise<Fields> => {
    succeeded(await host.run(['mkdir', '-m', '700', folder], { temporary: [folder] }), `making ${folder}`);
    try {
      await download(host, url, path);
      return (await use()) ?? {};
    } finally {
      await host.run(['rm', '-rf', folder]);
    }
  };
  return {
    summary: install.summary,
    predict: (reader) => withFile(scratchOnly(reader), async () => install.predict?.(reader)),
    apply: (writer) => withFile(writer, () => install.apply(writer)),
  };
}

async function readDeb(reader: HostReader, path: string): Promise<Deb> {
  const outcome = await reader.query(['dpkg-deb', '--field', operand(path), ...FIELDS]);
  if (outcome.code !== 0) throw new ModuleFailure(`Unable to install package: ${outcome.stderr.toString().trim()}`);
  const fields = stdoutText(outcome)
    .replaceAll(/\n[ \t]+/g, ' ')
    .matchAll(/^([\w-]+): (.*)$/gm);
  return { path, control: new Map(Array.from(fields, ([, name = '', value = '']) => [name, value])) };
}

function isWanted({ control }: Deb, status: DpkgStatus, args: AptArguments): boolean {
  const installed = status.installedVersion(`${control.get('Package')}:${control.get('Architecture')}`);
  if (installed === undefined) return !args.only_upgrade;
  const order = compareVersions(control.get('Version') ?? '', installed);
  if (order < 0 && !args.force && !args.allow_downgrade)
    throw new ModuleFailure('A later version is already installed');
  return order !== 0;
}

/** Given the file itself, apt-get might take a repository's package of that version in its place. */
function installChange(debs: readonly Deb[], args: AptArguments, task: TaskContext): Change {
  const dependencies = dependencyChange(debs, args, task);
  const paths = debs.map(({ path }) => operand(path));
  const words = ['dpkg', ...dpkgOptions(args), ...(args.force ? ['--force-all'] : []), '--install', ...paths];
  const listing = debs
    .map(({ control }) => `Installing ${control.get('Package')} (${control.get('Version')})\n`)
    .join('');
  const joined = (before: Fields | void, stdout: string, stderr: string): Fields => ({
    stdout: `${before?.stdout ?? ''}${stdout}`,
    stderr: `${before?.stderr ?? ''}${stderr}`,
  });
  return {
    summary: `install ${paths.join(', ')}`,
    diff: { before: '', after: listing },
    predict: async (reader) => joined(await dependencies?.predict?.(reader), listing, ''),
    async apply(writer) {
      const before = await dependencies?.apply(writer);
      const { stdout, stderr } = printedBy(words, await runApt(writer, words, aptRunOf(args, task)));
      return joined(before, stdout, stderr);
    },
  };
}

function dependencyChange(debs: readonly Deb[], args: AptArguments, task: TaskContext): Change | undefined {
  const kinds = ['Pre-Depends', 'Depends', ...(args.install_recommends ? ['Recommends'] : [])];
  const ownNames = debs.map(({ control }) => control.get('Package'));
  const operands = debs
    .flatMap(({ control }) => kinds.flatMap((kind) => control.get(kind)?.split(/\s*,\s*/) ?? []))
    .filter((dependency) => !ownNames.includes(/^[^\s(:]+/.exec(dependency)?.[0]));
  const options = ['-o', 'APT::Get::Satisfy-Automatic=true'];
  return operands.length > 0 ? aptGetChange({ verb: 'satisfy', options, operands }, args, task) : undefined;
}
