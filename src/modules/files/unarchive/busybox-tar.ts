import { posix } from 'node:path';
import { inBatches, operand, pathInside } from '../../../host/files/paths.js';
import type { Scratch } from '../../../host/files/scratch.js';
import { lines, sh, type Script } from '../../../host/script.js';
import { matchesGlob } from '../../../values/glob.js';
import { ModuleFailure } from '../../module.js';
import { requireMembers, type Archive, type Comparison } from './archive.js';
import type { UnarchiveArguments } from './arguments.js';
import { isNewerAtDestination, itemize, pairWithDestination, readTrial, type FileSummary } from './trial.js';

const DECOMPRESSION: Readonly<Record<string, string[]>> = {
  '1f8b': ['-z'],
  '425a': ['-j'],
  fd37: ['-J'],
  '1f9d': ['-Z'],
};

/** In the C locale BSD's tar would list `é` as `\303\251`. */
const IN_UTF8 = sh`LC_ALL=en_US.UTF-8`;

interface Member {
  /** The part of its name that `--strip-components` takes away. */
  readonly stripped: string;
  readonly name: string;
}

/**
 * BusyBox's and BSD's tar cannot compare, and some builds cannot exclude. So the whole archive is unpacked aside, the
 * members are chosen here as GNU tar would choose them, and those are copied to the destination.
 */
export async function compareByBusyBoxTar(
  args: UnarchiveArguments,
  archive: Archive,
  scratch: Scratch,
): Promise<Comparison> {
  const { host } = scratch;
  const { strip, excluded, options } = readOptions(args);
  const trial = scratch.path('trial');
  const source = [...(DECOMPRESSION[archive.magic] ?? []), '-f', archive.path];
  await scratch.run([sh`mkdir ${trial}`]);
  const [listing, extraction, unpacked] = await Promise.all([
    host.query(sh`${IN_UTF8} tar -t ${source}`),
    host.query(sh`${IN_UTF8} tar -x ${options} -C ${trial} ${source}`),
    readTrial(host, trial),
  ]);
  const chosen = listing.stdout
    .toString()
    .split('\n')
    .filter((name) => name !== '' && isChosen(name, args.include, excluded));
  const listed = chosen.map((name) => stripComponents(name, strip));
  const files = listed.map(({ name }) => name);
  const members = listed.filter(({ name }) => name !== '');
  for (const result of [extraction, listing]) requireMembers(args.src, result, files);

  const summaries = new Map<string, FileSummary>();
  for (const { stripped, name } of members.filter((member) => tidy(member.name) !== '.')) {
    const summary = unpacked.get(tidy(stripped + name));
    if (!summary) throw new ModuleFailure(`the host's tar did not unpack "${stripped + name}" as it listed it`);
    summaries.set(tidy(name), summary);
  }
  const pairs = await pairWithDestination(host, args.dest, summaries);
  const spared = new Set(args.keep_newer ? pairs.filter(isNewerAtDestination).map(({ name }) => name) : []);
  const criteria = { times: true, modes: args.mode === undefined, owners: archive.asRoot && !args.owner };
  return {
    handler: archive.handler,
    files,
    members: files,
    differs: pairs.some((pair) => !spared.has(pair.name) && itemize(pair, criteria)),
    extraction: {
      script: copying(
        trial,
        args.dest,
        members.filter(({ name }) => !spared.has(tidy(name))),
      ),
      shown: ['tar', '-x', ...options, '-C', args.dest, ...source],
    },
  };
}

/** What is left in `options` goes to tar, which refuses by name what it does not know. */
function readOptions({ extra_opts, exclude }: UnarchiveArguments): {
  strip: number;
  excluded: string[];
  options: string[];
} {
  const read = { strip: 0, excluded: [...exclude], options: [] as string[] };
  const pending = [...extra_opts];
  for (let option = pending.shift(); option !== undefined; option = pending.shift()) {
    const [, name, joined] = /^--(strip(?:-components)?|exclude)(?:=(.*))?$/s.exec(option) ?? [];
    const value = name && (joined ?? pending.shift());
    if (value === undefined) read.options.push(option === '--no-same-owner' ? '-o' : option);
    else if (name === 'exclude') read.excluded.push(value);
    else if (/^\d+$/.test(value)) read.strip = Number(value);
    else throw new ModuleFailure(`--strip-components needs a number, got: ${value}`);
  }
  return {
    ...read,
    options: read.options.filter((option) => !/^(-v+|--verbose|--show-(stored|transformed)-names)$/.test(option)),
  };
}

/** A name to include is a member or a folder above it. A pattern to exclude may match any run of components. */
function isChosen(name: string, included: readonly string[], excluded: readonly string[]): boolean {
  const parts = name.split('/').filter(Boolean);
  const leading = (from: number): string[] =>
    parts.slice(from).map((_, at) => parts.slice(from, from + at + 1).join('/'));
  if (included.length > 0 && !included.some((wanted) => leading(0).includes(wanted.replace(/\/+$/, '')))) return false;
  return !excluded.some((glob) => parts.some((_, from) => leading(from).some((run) => matchesGlob(run, glob))));
}

function stripComponents(name: string, count: number): Member {
  const parts = name.split(/(?<=\/)/);
  return { stripped: parts.slice(0, count).join(''), name: parts.slice(count).join('') };
}

function tidy(name: string): string {
  return posix.normalize(name).replace(/\/$/, '');
}

function copying(trial: string, dest: string, members: readonly Member[]): Script {
  const prefixes = [...new Set(members.map(({ stripped }) => stripped))];
  const copies = prefixes.flatMap((prefix) =>
    inBatches(members.filter(({ stripped }) => stripped === prefix)).map((batch) => {
      const names = batch.map(({ name }) => operand(tidy(name)));
      return sh`tar -cf - --no-recursion -C ${pathInside(trial, prefix)} ${names} | tar -xf - -C ${operand(dest)} || exit`;
    }),
  );
  return lines(copies);
}
