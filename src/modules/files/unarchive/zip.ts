import { inBatches, operand, pathInside, withoutFinalSlash } from '../../../host/files/paths.js';
import type { Scratch } from '../../../host/files/scratch.js';
import { lines, sh, type Script } from '../../../host/script.js';
import { ModuleFailure } from '../../module.js';
import { requireMembers, type Archive, type Comparison } from './archive.js';
import type { UnarchiveArguments } from './arguments.js';
import { isNewerAtDestination, itemize, pairWithDestination, readTrial, type Pair } from './trial.js';

/** Unpacks the archive aside, and compares that with the destination. */
export async function compareZip(
  args: UnarchiveArguments,
  { path, handler, asRoot }: Archive,
  scratch: Scratch,
): Promise<Comparison> {
  const { host } = scratch;
  const selection = (spared: readonly string[]): string[] => {
    const excluded = [...args.exclude, ...spared];
    return [path, ...args.include, ...(excluded.length > 0 ? ['-x', ...excluded] : [])];
  };
  const unzip = (folder: string, spared: readonly string[] = []): string[] => [
    'unzip',
    '-o',
    ...args.extra_opts,
    ...selection(spared),
    '-d',
    folder,
  ];
  const trial = scratch.path('trial');
  await scratch.run([sh`mkdir ${trial}`]);
  const [attempt, listing, version, unpacked] = await Promise.all([
    host.query(sh`${inUtf8(unzip(trial))} >/dev/null`),
    host.query(inUtf8(['unzip', '-l', ...selection([])])),
    host.query(['unzip', '-v']),
    readTrial(host, trial),
  ]);
  requireMembers(args.src, attempt, [...unpacked.keys()]);
  const isBusyBox = version.stderr.includes('BusyBox');
  if (isBusyBox && args.keep_newer)
    throw new ModuleFailure("keep_newer needs Info-ZIP's unzip, and the host has that of BusyBox");

  const files = Array.from(
    listing.stdout.toString().matchAll(/^ *\d+ +\d[\d-]+ \d\d:\d\d {3}(.+)$/gm),
    ([, name = '']) => name,
  );
  const listed = new Set(files.map(withoutFinalSlash));
  const pairs = await pairWithDestination(host, args.dest, unpacked);
  const spared = new Set(args.keep_newer ? pairs.filter(isNewerAtDestination) : []);
  const criteria = { times: !isBusyBox, modes: args.mode === undefined, owners: asRoot && !args.owner };
  const members = pairs.filter(({ name, fresh }) => fresh.status.type !== 'directory' || listed.has(name));
  const stale = pairs.filter((pair) => !spared.has(pair) && itemize(pair, criteria));
  const shown = unzip(
    operand(args.dest),
    Array.from(spared, ({ name }) => name.replace(/[[*?]/g, '[$&]')),
  );
  return {
    handler,
    files,
    members: members.map(({ name }) => name),
    differs: stale.length > 0,
    itemized: members
      .filter((pair) => !spared.has(pair))
      .map((pair) => itemize(pair, criteria))
      .join(''),
    extraction: {
      script: lines([...(isBusyBox ? clearing(args.dest, pairs, new Set(stale)) : []), inUtf8(shown)]),
      shown,
    },
  };
}

/** In the C locale `unzip` would write `é` as `#U00e9`. */
function inUtf8(words: readonly string[]): Script {
  return sh`LC_ALL=C.UTF-8 ${words}`;
}

/** BusyBox writes into a file that exists, which keeps its mode, and stops at a link. */
function clearing(dest: string, pairs: readonly Pair[], stale: ReadonlySet<Pair>): Script[] {
  const obstacles = pairs.filter((pair) => {
    const [was, willBe] = [pair.old?.status.type, pair.fresh.status.type];
    return willBe !== 'directory' && (was === 'link' || (was === 'file' && stale.has(pair)));
  });
  return inBatches(obstacles).map(
    (batch) => sh`rm -f ${batch.map(({ name }) => operand(pathInside(dest, name)))} || exit`,
  );
}
