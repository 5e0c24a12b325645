import { optional, setting, type SettingDefinition } from '../definition.js';
import { boolean, path, string } from '../setting-types.js';

/** A setting of one method. It wins over the general one, where both come from the same kind of source. */
function ofMethod(method: string, what: 'exe' | 'flags'): SettingDefinition<string | undefined> {
  const names = ['become', method].map((owner) => `ANSIBLE_${owner}_${what}`.toUpperCase());
  return optional(string, {
    keys: [`privilege_escalation.become_${what}`, `${method}_become_plugin.${what === 'exe' ? 'executable' : what}`],
    variables: names,
    meaning: what === 'exe' ? `Program in place of \`${method}\`.` : `Options of \`${method}\`.`,
  });
}

function userOf(method: string): SettingDefinition<string | undefined> {
  return optional(string, {
    keys: [`${method}_become_plugin.user`],
    variables: [`ANSIBLE_${method.toUpperCase()}_USER`],
    meaning: `User to become with \`${method}\`, in place of root.`,
  });
}

export const BECOME_SETTINGS = {
  become: setting(boolean, 'false', {
    flag: '--become',
    keys: ['privilege_escalation.become'],
    variables: ['ANSIBLE_BECOME'],
    ansibleName: 'DEFAULT_BECOME',
    meaning: 'Runs tasks as another user.',
  }),
  becomeMethod: setting(string, 'sudo', {
    flag: '--become-method',
    keys: ['privilege_escalation.become_method'],
    variables: ['ANSIBLE_BECOME_METHOD'],
    ansibleName: 'DEFAULT_BECOME_METHOD',
    meaning: 'How to become that user.',
  }),
  becomeUser: setting(string, 'root', {
    flag: '--become-user',
    keys: ['privilege_escalation.become_user', 'sudo_become_plugin.user'],
    variables: ['ANSIBLE_BECOME_USER', 'ANSIBLE_SUDO_USER'],
    ansibleName: 'DEFAULT_BECOME_USER',
    meaning: 'User to become.',
  }),
  becomeExe: optional(string, {
    keys: ['privilege_escalation.become_exe'],
    variables: ['ANSIBLE_BECOME_EXE'],
    ansibleName: 'DEFAULT_BECOME_EXE',
    meaning: "Program in place of the method's own.",
  }),
  becomeFlags: optional(string, {
    keys: ['privilege_escalation.become_flags'],
    variables: ['ANSIBLE_BECOME_FLAGS'],
    ansibleName: 'DEFAULT_BECOME_FLAGS',
    meaning: 'Options of that program.',
  }),
  sudoExe: ofMethod('sudo', 'exe'),
  sudoFlags: ofMethod('sudo', 'flags'),
  sudoChdir: optional(string, {
    keys: ['sudo_become_plugin.chdir'],
    variables: ['ANSIBLE_SUDO_CHDIR'],
    meaning: 'Directory to enter before `sudo` runs.',
  }),
  suExe: ofMethod('su', 'exe'),
  suFlags: ofMethod('su', 'flags'),
  suUser: userOf('su'),
  doasExe: ofMethod('doas', 'exe'),
  doasFlags: ofMethod('doas', 'flags'),
  doasUser: userOf('doas'),
  becomeAskPass: setting(boolean, 'false', {
    flag: '--ask-become-pass',
    keys: ['privilege_escalation.become_ask_pass'],
    variables: ['ANSIBLE_BECOME_ASK_PASS'],
    ansibleName: 'DEFAULT_BECOME_ASK_PASS',
    meaning: 'Asks for the become password.',
  }),
  becomePasswordFile: optional(path, {
    flag: '--become-password-file',
    keys: ['defaults.become_password_file'],
    variables: ['ANSIBLE_BECOME_PASSWORD_FILE'],
    ansibleName: 'BECOME_PASSWORD_FILE',
    meaning: 'File or script that gives the become password.',
  }),
  becomePass: optional(string, {
    keys: ['sudo_become_plugin.password', 'su_become_plugin.password'],
    variables: ['ANSIBLE_BECOME_PASS', 'ANSIBLE_SUDO_PASS', 'ANSIBLE_SU_PASS'],
    meaning: 'The become password.',
  }),
  becomeAllowSameUser: setting(boolean, 'false', {
    keys: ['privilege_escalation.become_allow_same_user'],
    variables: ['ANSIBLE_BECOME_ALLOW_SAME_USER'],
    ansibleName: 'BECOME_ALLOW_SAME_USER',
    meaning: 'Uses become even for the user that logged in.',
  }),
};
