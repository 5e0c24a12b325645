import type { HostReader } from '../../../host/access.js';
import { inspectFile, type InspectedFile } from '../../../host/files/inspect.js';
import { sh } from '../../../host/script.js';
import { arg, type ArgumentsOf } from '../../arguments.js';
import { FILE_ATTRIBUTE_ARGUMENTS } from '../../files/attributes.js';
import { inspectedFields, pathFields } from '../../files/path-fields.js';
import { planContent, planRemoval } from '../../files/plan-content.js';
import { defineModule, ModuleFailure, type Diff, type Plan } from '../../module.js';
import { downloadBytes } from '../../network/download.js';

const flag = arg.boolean().optional();
const list = arg.list(arg.string()).optional();

/** In the order of the file. One byte of difference from Ansible's file would count as a change. */
const FIELD_ARGUMENTS = {
  allow_downgrade_to_insecure: flag,
  allow_insecure: flag,
  allow_weak: flag,
  architectures: list,
  by_hash: flag,
  check_date: flag,
  check_valid_until: flag,
  components: list,
  date_max_future: arg.integer().optional(),
  enabled: flag,
  inrelease_path: arg.string().optional(),
  languages: list,
  name: arg.string(),
  pdiffs: flag,
  signed_by: arg.string().optional(),
  suites: list,
  targets: list,
  trusted: flag,
  types: arg.list(arg.oneOf('deb', 'deb-src')).default(['deb']),
  uris: list,
};
type Stanza = ArgumentsOf<typeof FIELD_ARGUMENTS>;

const FIELD_NAMES: Readonly<Record<string, string>> = { name: 'X-Repolib-Name', uris: 'URIs' };
const KEYRINGS = '/etc/apt/keyrings';
const READABLE = 0o644;

interface RepositoryState {
  readonly file: InspectedFile;
  /** The armoured and the binary key of this repository's own, where they matter. */
  readonly keyFiles: readonly InspectedFile[];
  readonly downloadedKey: Buffer | undefined;
  /** `signed_by` names a file that exists. */
  readonly keyIsFile: boolean;
}

export const deb822Repository = defineModule({
  name: 'ansible.builtin.deb822_repository',
  args: {
    ...FIELD_ARGUMENTS,
    state: arg.oneOf('absent', 'present').default('present'),
    mode: FILE_ATTRIBUTE_ARGUMENTS.mode.default(READABLE),
    // Nothing here needs python3-debian, so it is never installed.
    install_python_debian: arg.boolean().default(false),
  },

  async inspect({ name, state, signed_by: signedBy = '' }, reader): Promise<RepositoryState> {
    const slug = slugOf(name);
    const downloads = state === 'present' && /^(https?|ftp|file):\/\/\S+$/.test(signedBy);
    const extensions = downloads || state === 'absent' ? ['asc', 'gpg'] : [];
    const [file, keyFiles, downloadedKey, keyIsFile] = await Promise.all([
      inspectFile(reader, `/etc/apt/sources.list.d/${slug}.sources`, { content: true }),
      Promise.all(
        extensions.map((extension) => inspectFile(reader, `${KEYRINGS}/${slug}.${extension}`, { checksum: true })),
      ),
      downloads ? downloadBytes(reader, signedBy) : undefined,
      signedBy.startsWith('/') && isFile(reader, signedBy),
    ]);
    return { file, keyFiles, downloadedKey, keyIsFile };
  },

  plan(args, state, task) {
    if (args.state === 'absent') return planAbsence(state);
    const { file, keyFiles, downloadedKey: key, keyIsFile } = state;
    const keyFile = key && keyFiles[key.includes('-----BEGIN PGP PUBLIC KEY BLOCK-----') ? 0 : 1];
    const repo = stanzaText({ ...args, signed_by: keyFile?.path ?? args.signed_by });
    const keyOptions = { mode: READABLE, makeParents: [sh`mkdir -p -m 755 ${KEYRINGS}`], diff: () => undefined };
    return {
      result: {
        repo,
        dest: file.path,
        key_filename: keyFile?.path ?? (keyIsFile ? args.signed_by : null),
        ...inspectedFields(file),
      },
      changes: [
        ...(key && keyFile ? planContent(keyFile, key, keyOptions, task) : []),
        ...planContent(
          file,
          Buffer.from(repo),
          { mode: args.mode, diff: () => diffOf(file, repo), result: ({ status }) => pathFields(status) },
          task,
        ),
      ],
    };
  },
});

/** Ansible shows no diff here, so no playbook takes care to hide the login in the address of a private repository. */
function diffOf(file: InspectedFile, text: string): Diff {
  const masked = (stanza: string): string => stanza.replaceAll(/(?<=:\/\/)[^\s/]+@/g, '********@');
  return {
    before: masked(file.content?.toString() ?? ''),
    after: masked(text),
    beforeHeader: file.status && file.path,
    afterHeader: file.path,
  };
}

function planAbsence({ file, keyFiles }: RepositoryState): Plan {
  const result = { repo: null, dest: file.path, key_filename: keyFiles.at(-1)?.path };
  const removal = planRemoval(file).map((change) => ({ ...change, diff: diffOf(file, '') }));
  return { result, changes: [...removal, ...keyFiles.flatMap((each) => planRemoval(each))] };
}

function slugOf(name: string): string {
  const slug = name
    .toLowerCase()
    .replaceAll(/[_\s]+/g, '-')
    .replaceAll(/[^a-z\d-]/g, '');
  if (slug === '') throw new ModuleFailure(`the name "${name}" has no letter or digit to name a file by`);
  return slug;
}

async function isFile(reader: HostReader, path: string): Promise<boolean> {
  return (await reader.query(sh`[ -f ${path} ]`)).code === 0;
}

function stanzaText(stanza: Stanza): string {
  const keys = Object.keys(FIELD_ARGUMENTS) as (keyof Stanza)[];
  return keys.map((key) => fieldLine(key, stanza[key])).join('');
}

function fieldLine(key: string, value: Stanza[keyof Stanza]): string {
  if (value === undefined) return '';
  const name = FIELD_NAMES[key] ?? key.replaceAll('_', '-').replaceAll(/\b[a-z]/g, (letter) => letter.toUpperCase());
  const text =
    typeof value === 'boolean' ? (value ? 'yes' : 'no') : typeof value === 'object' ? value.join(' ') : String(value);
  if (!text.includes('\n')) return `${name}:${text && ' '}${text}\n`;
  if (key !== 'signed_by') throw new ModuleFailure(`${key} cannot have more than one line`);
  // A field goes on in lines that are indented, and an empty one is written as a dot.
  const block = text.trim().split('\n');
  return `${name}:\n${block.map((line) => `    ${line.trim() || '.'}\n`).join('')}`;
}
