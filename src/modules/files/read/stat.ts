import { posix } from 'node:path';
import { CHECKSUM_ALGORITHMS } from '../../../host/files/inspect-options.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { operand } from '../../../host/files/paths.js';
import { PRINT_REAL_PATH } from '../../../host/files/real-path.js';
import { NOTHING, parseRecords, recordOutput } from '../../../host/files/records.js';
import type { FileStatus } from '../../../host/files/status.js';
import { sh, type Script } from '../../../host/script.js';
import type { Fields } from '../../../values/value.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { defineModule, ModuleFailure } from '../../module.js';
import { contextParts } from '../labels.js';
import { statusFields } from './status-fields.js';

const STAT_ARGUMENTS = {
  path: arg.path().alias('dest', 'name'),
  follow: arg.boolean().default(false),
  get_checksum: arg.boolean().default(true),
  checksum_algorithm: arg
    .oneOf(...CHECKSUM_ALGORITHMS)
    .alias('checksum', 'checksum_algo')
    .default('sha1'),
  get_mime: arg.boolean().alias('mime', 'mime_type', 'mime-type').default(true),
  get_attributes: arg.boolean().alias('attr', 'attributes').default(true),
  get_selinux_context: arg.boolean().default(false),
};

type StatArguments = ArgumentsOf<typeof STAT_ARGUMENTS>;

export const stat = defineModule({
  name: 'ansible.builtin.stat',
  args: STAT_ARGUMENTS,

  async inspect(args, reader) {
    const [file, { stdout }] = await Promise.all([
      inspectFile(reader, args.path, {
        follow: args.follow,
        confirmAbsence: true,
        checksum: args.get_checksum && args.checksum_algorithm,
      }),
      reader.query(extras(args)),
    ]);
    return { file, said: parseRecords(stdout).fields };
  },

  plan(args, { file, said }) {
    const { status } = file;
    const fault = file.accessError ?? (file.isBelowFile ? 'Not a directory' : undefined);
    if (fault) throw new ModuleFailure(fault);
    if (!status) return { result: { stat: { exists: false } }, changes: [] };
    const fields = {
      exists: true,
      ...statusFields(args.path, status),
      ...storageFields(status),
      readable: file.access.read,
      writeable: file.access.write,
      executable: file.access.execute,
      ...linkFields(file, said.get('source')),
      checksum: file.checksum,
      ...(args.get_mime && mimeFields(said.get('mime'))),
      ...(args.get_attributes && attributeFields(said.get('attributes'))),
      selinux_context: args.get_selinux_context ? contextField(file) : undefined,
    };
    return { result: { stat: fields }, changes: [] };
  },
});

/** A host without `file` or `lsattr` gets Ansible's placeholders. */
function extras({ path, follow, get_mime, get_attributes }: StatArguments): Script {
  return sh`p=${operand(path)}; [ -e "$p" ] || [ -L "$p" ] || exit 0
${follow ? NOTHING : sh`[ ! -L "$p" ] || { ${recordOutput('source', PRINT_REAL_PATH)}; }`}
${get_mime ? recordOutput('mime', sh`file -b --mime-type --mime-encoding "$p" 2>/dev/null`) : NOTHING}
${get_attributes ? recordOutput('attributes', sh`lsattr -vd "$p" 2>/dev/null`) : NOTHING}`;
}

function storageFields({ blocks, blockSize, deviceMajor, deviceMinor }: FileStatus): Fields {
  const [major, minor] = [BigInt(deviceMajor), BigInt(deviceMinor)];
  // Linux's `makedev`.
  const device = ((major & 0xfffn) << 8n) | ((major & ~0xfffn) << 32n) | (minor & 0xffn) | ((minor & ~0xffn) << 12n);
  return { blocks: BigInt(blocks), block_size: BigInt(blockSize), device_type: device };
}

/** `readlink -f` prints nothing if a directory on the way is missing. */
function linkFields({ path, linkTarget }: InspectedFile, source: string | undefined): Fields {
  if (linkTarget === undefined) return {};
  const spelledOut = posix.normalize(
    posix.isAbsolute(linkTarget) ? linkTarget : posix.join(posix.dirname(path), linkTarget),
  );
  return { lnk_source: source || spelledOut, lnk_target: linkTarget };
}

function mimeFields(printed = ''): Fields {
  const [, mimetype = 'unknown', charset = 'unknown'] = /^(\S+); charset=(\S+)/.exec(printed) ?? [];
  return { mimetype, charset };
}

const ATTRIBUTE_NAMES: Readonly<Record<string, string>> = {
  A: 'noatime',
  a: 'append',
  c: 'compressed',
  C: 'nocow',
  d: 'nodump',
  D: 'dirsync',
  e: 'extents',
  E: 'encrypted',
  h: 'blocksize',
  i: 'immutable',
  I: 'indexed',
  j: 'journalled',
  N: 'inline',
  s: 'zero',
  S: 'synchronous',
  t: 'notail',
  T: 'blockroot',
  u: 'undelete',
  X: 'compressedraw',
  Z: 'compresseddirty',
};

function attributeFields(printed = ''): Fields {
  const [, version = null, columns = ''] = /^\s*(\d+)\s+(\S+)/.exec(printed) ?? [];
  const flags = columns.replaceAll('-', '');
  return { version, attributes: [...flags].flatMap((flag) => ATTRIBUTE_NAMES[flag] ?? []), attr_flags: flags };
}

function contextField({ selinux }: InspectedFile): (string | null)[] {
  const parts = contextParts(selinux?.context);
  return parts.length > 0 ? parts : [null, null, null, null];
}
