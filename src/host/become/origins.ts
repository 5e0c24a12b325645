import type { Become } from '../login.js';
import { sh, type Script } from '../script.js';

const ACCOUNTS = sh`/etc/passwd /etc/group`;
const PAM = sh`/etc/environment /etc/default/locale /etc/security/limits.conf /etc/security/limits.d /etc/security/limits.d/*`;
const RULES = sh`/etc/sudoers /etc/sudoers.d /etc/sudoers.d/* /etc/doas.conf`;
const PROFILES = sh`/etc/profile /etc/profile.d /etc/profile.d/* /etc/bashrc /etc/bash.bashrc`;
const OWN_PROFILES = sh`~/.profile ~/.bash_profile ~/.bash_login ~/.bashrc ~/.zshenv ~/.zprofile`;

// As in `sudo -Hi`, `su -` and `su --login`.
const ASKS_FOR_LOGIN = /(^|\s)(-|-[A-Za-z]*[il][A-Za-z]*|--login)(\s|$)/;

/**
 * The files that decide what a new shell of this user is like. Ansible starts one for every task, so playbooks add a
 * user to a group, or a proxy to `/etc/environment`, and rely on it in the next task.
 */
export function originsOf(become: Become | undefined, user: string | undefined): Script | undefined {
  const accounts = user === undefined ? [] : [ACCOUNTS];
  if (become === undefined) return accounts[0];
  const profiles = ASKS_FOR_LOGIN.test(`${become.executable} ${become.flags ?? ''}`) ? [PROFILES, OWN_PROFILES] : [];
  return sh`${[...accounts, PAM, RULES, ...profiles]}`;
}
