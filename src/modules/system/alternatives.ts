import { UserError } from '../../errors/user-error.js';
import { sh } from '../../host/script.js';
import { toText } from '../../values/print.js';
import { dict, type Fields, type Value } from '../../values/value.js';
import { arg, toDict, type ArgumentsOf } from '../arguments.js';
import { defineModule, ModuleFailure, type Change } from '../module.js';
import { parseLinkGroup, type Choice, type Follower, type LinkGroup } from './alternatives-listing.js';
import {
  lacksProgram,
  nameArgument,
  queryRecords,
  recordAnswer,
  recordIf,
  recordPrograms,
  runProgram,
} from './programs.js';

const PROGRAM = 'update-alternatives';
const DEFAULT_PRIORITY = 50;

const ARGUMENTS = {
  name: nameArgument(),
  path: arg.path(),
  link: arg.path().optional(),
  priority: arg.integer().optional(),
  state: arg.oneOf('present', 'selected', 'auto', 'absent').default('selected'),
  subcommands: arg.list(arg.custom('dict', toFollower)).default([]).alias('slaves'),
};

type AlternativesArguments = ArgumentsOf<typeof ARGUMENTS>;

export const alternatives = defineModule({
  name: 'community.general.alternatives',
  args: ARGUMENTS,

  async inspect({ name, path }, reader) {
    const found = await queryRecords(reader, `reading the alternatives for ${name}`, [
      recordPrograms(PROGRAM),
      // The program fails alike for a name that it does not know and for one that it cannot read.
      recordAnswer(
        'listing',
        sh`${PROGRAM} --display ${name} || { [ ! -e /var/lib/dpkg/alternatives/${name} ] && [ ! -e /var/lib/alternatives/${name} ]; }`,
      ),
      recordIf('exists', sh`[ -e ${path} ]`),
    ]);
    if (!found.has(PROGRAM)) throw lacksProgram(PROGRAM);
    return { group: parseLinkGroup(found.get('listing') ?? ''), pathExists: found.has('exists') };
  },

  plan(args, { group, pathExists }, { reapply }) {
    const { name, path, state } = args;
    const choice = group.choices.get(path);
    const changes: Change[] = [];
    if (state === 'absent') {
      if (choice)
        changes.push(change(`Remove alternative '${path}' from '${name}'.`, ['--remove', name, path], { path }, {}));
    } else if (!choice || differs(args, choice) || (reapply && (args.link ?? group.link))) {
      if (!pathExists) throw new ModuleFailure(`Specified path ${path} does not exist`);
      changes.push(installation(args, group, choice));
    }
    if (state === 'selected' && group.current !== path) {
      changes.push(
        change(
          `Set alternative '${path}' for '${name}'.`,
          ['--set', name, path],
          { selected: group.current },
          { selected: path },
        ),
      );
    }
    if (state === 'auto' && group.isManual) {
      changes.push(
        change(`Set alternative to auto for '${name}'.`, ['--auto', name], { mode: 'manual' }, { mode: 'auto' }),
      );
    }
    return { result: { msg: changes.map(({ summary }) => summary).join(' ') }, changes };
  },
});

function toFollower(value: Value): Follower & { readonly link: string } {
  const given = toDict(value);
  const field = (key: string): string => toText(given.get(key) ?? '');
  if (given.size !== 3 || !['name', 'link', 'path'].every(field))
    throw new UserError('must have a name, a link and a path in each item, and no more');
  return { name: field('name'), link: field('link'), path: field('path') };
}

function differs({ priority, subcommands }: AlternativesArguments, choice: Choice): boolean {
  if (priority !== undefined && priority !== choice.priority) return true;
  const isHeld = ({ name, link, path }: Follower): boolean =>
    choice.followers.some((held) => held.name === name && held.path === path && (held.link ?? link) === link);
  return subcommands.length > 0 && (subcommands.length !== choice.followers.length || !subcommands.every(isHeld));
}

function installation(args: AlternativesArguments, group: LinkGroup, old: Choice | undefined): Change {
  const { name, path, link = group.link, priority = old?.priority ?? DEFAULT_PRIORITY } = args;
  if (link === undefined)
    throw new ModuleFailure('Needed to install the alternative, but unable to do so as we are missing the link');
  // Installing again drops the followers that it does not name.
  const followers = args.subcommands.length > 0 ? args.subcommands : (old?.followers ?? []);
  const following = followers.flatMap((one) =>
    one.link === undefined ? [] : ['--slave', one.link, one.name, one.path],
  );
  const shown = (choice: Choice): Fields => ({
    path,
    priority: BigInt(choice.priority),
    subcommands: choice.followers.map((one) => ({ ...one })),
  });
  const words = ['--install', link, name, path, String(priority), ...following];
  return change(
    `Install alternative '${path}' for '${name}'.`,
    words,
    old ? shown(old) : {},
    shown({ priority, followers }),
  );
}

function change(summary: string, words: readonly string[], before: Fields, after: Fields): Change {
  return {
    summary,
    diff: { before: dict(before), after: dict(after) },
    apply: async (writer) => void (await runProgram(writer, { words: [PROGRAM, ...words] })),
  };
}
