import { optional, setting } from '../definition.js';
import { boolean, path, string } from '../setting-types.js';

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
