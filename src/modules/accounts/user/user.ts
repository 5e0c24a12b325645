import type { HostWriter } from '../../../host/access.js';
import { runSteps } from '../../../host/files/steps.js';
import { missingProgram } from '../../../host/command-result.js';
import { lines, sh, type Script } from '../../../host/script.js';
import { dict, type Fields } from '../../../values/value.js';
import { defineEdit } from '../../files/edit/in-turn.js';
import { ModuleFailure, type Change, type Plan, type TaskContext } from '../../module.js';
import { lacksProgram, WITH_SBIN } from '../../system/programs.js';
import type { UserEntry } from '../database.js';
import { toolFailure } from '../tool-failure.js';
import { inspectAccount, type Account } from './account.js';
import { USER_ARGUMENTS, USER_RULES, type UserArguments } from './arguments.js';
import { creationCommands, modificationCommands, removalCommand } from './commands.js';
import { differingSettings, namesOf, settingsDiff } from './difference.js';
import { homeCreation, homeParentCreation } from './home.js';
import { generateKey, keyFields } from './ssh-key.js';

export const user = defineEdit({
  name: 'ansible.builtin.user',
  args: USER_ARGUMENTS,
  rules: USER_RULES,
  inspect: inspectAccount,

  plan(args, account, task) {
    if (args.state === 'absent') return planRemoval(args, account);
    const plan = account.entry ? planModification(args, account, task) : planCreation(args, account, task);
    return { ...plan, warnings: [...passwordWarnings(args), ...appendWarnings(args)] };
  },
});

function planRemoval(args: UserArguments, account: Account): Plan {
  const { name, state, force, remove } = args;
  const removal: Change = {
    summary: `remove the user ${name}`,
    diff: { before: dict({ name, state: 'present' }), after: dict({ name, state }) },
    apply: async (writer) => ({ force, remove, ...(await runAll(writer, name, [removalCommand(args, account)])) }),
  };
  return { result: { name, state }, changes: account.entry ? [removal] : [] };
}

function planCreation(args: UserArguments, account: Account, { checkMode }: TaskContext): Plan {
  const { name, state, home, system, create_home } = args;
  // In check mode an earlier task would have made the groups.
  const settings = differingSettings(
    checkMode ? { ...args, group: undefined, groups: undefined } : args,
    account,
    false,
  );
  const commands = creationCommands(args, settings, account);
  const creation: Change = {
    summary: `add the user ${name}`,
    diff: settingsDiff(name, settings, account),
    async apply(writer) {
      if (home !== undefined && create_home) await runSteps(writer, [homeParentCreation(home)]);
      const printed = await runAll(writer, name, commands);
      return { system, create_home, ...printed, ...(await finish(writer, args)) };
    },
  };
  return { result: { name, state }, changes: [creation] };
}

function planModification(args: UserArguments, account: Account, { reapply }: TaskContext): Plan {
  const { name, state, append, move_home } = args;
  const settings = differingSettings(args, account, reapply && account.tools === 'shadow');
  const commands = modificationCommands(args, settings, account);
  const result = { name, state, append, move_home, ...describe(args, account) };
  const work = [
    ...namesOf(settings),
    ...(lacksHome(args, account) ? ['home folder'] : []),
    ...(lacksKey(args, account) ? ['SSH key'] : []),
  ];
  const modification: Change = {
    summary: `set the ${work.join(', ')} of the user ${name}`,
    diff: commands.length > 0 ? settingsDiff(name, settings, account) : undefined,
    apply: async (writer) => ({ ...(await runAll(writer, name, commands)), ...(await finish(writer, args)) }),
  };
  return { result, changes: work.length > 0 ? [modification] : [] };
}

/** As one script, so that a link that drops cannot leave a new account without the password that it gets only once. */
async function runAll(writer: HostWriter, name: string, commands: readonly Script[]): Promise<Fields> {
  if (commands.length === 0) return {};
  const steps = commands.map((command) => sh`${command} || exit`);
  const outcome = await writer.run(lines([WITH_SBIN, ...steps]));
  const missing = missingProgram(outcome);
  if (missing !== undefined) throw lacksProgram(missing);
  if (outcome.code !== 0) throw toolFailure(outcome, { name, rc: BigInt(outcome.code) }, commands.length === 1);
  return { stdout: outcome.stdout.toString() || undefined, stderr: outcome.stderr.toString() || undefined };
}

/** The home and the key depend on what the tools made of the account, so it is read again. */
async function finish(writer: HostWriter, args: UserArguments): Promise<Fields> {
  const account = await inspectAccount(args, writer);
  const { entry } = account;
  if (!entry) throw new ModuleFailure(`the host's name service does not know the user ${args.name}`);
  const makesHome = lacksHome(args, account);
  if (makesHome) await runSteps(writer, homeCreation(entry, args));
  if (!lacksKey(args, account)) return describe(args, account);
  await generateKey(writer, args, entry, account.homeExists || makesHome);
  return describe(args, await inspectAccount(args, writer));
}

function lacksHome({ create_home }: UserArguments, { homeExists }: Account): boolean {
  return create_home && !homeExists;
}

function lacksKey({ generate_ssh_key, force }: UserArguments, { key }: Account): boolean {
  return generate_ssh_key && (force || !key.exists);
}

function describe(args: UserArguments, { entry, key }: Account): Fields {
  return {
    ...(entry && entryFields(entry)),
    ...(entry && args.generate_ssh_key && keyFields(args, entry, key)),
    groups: args.groups?.join(','),
    password: args.password === undefined ? undefined : 'NOT_LOGGING_PASSWORD',
  };
}

function entryFields({ uid, gid, comment, home, shell }: UserEntry): Fields {
  return { uid: BigInt(uid), group: BigInt(gid), comment, home, shell };
}

/** The forms of crypt(5), and the words that disable a password. */
const HASH =
  /^(|[*!]|\*{13}|[./\w]{13}|\$1\$.*\$[./\w]{22}|\$5\$.*\$[./\w]{43}|\$6\$.*\$[./\w]{86}|\$(?![156]\$)\w+\$[^\s*!]+\$[./\w]+)$/;

function passwordWarnings({ password = '' }: UserArguments): string[] {
  if (HASH.test(password)) return [];
  return [
    "The input password appears not to have been hashed. The 'password' argument must be encrypted for this module to work properly.",
  ];
}

function appendWarnings({ append, groups }: UserArguments): string[] {
  return append && groups === undefined
    ? ["'append' is set, but no 'groups' are specified. Use 'groups' for appending new groups."]
    : [];
}
