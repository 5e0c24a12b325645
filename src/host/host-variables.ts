import { UserError } from '../errors/user-error.js';
import { PyObject, type Value } from '../values/value.js';

/** The variables that set each part of a target. The first that is set wins. */
const NAMES = {
  connection: ['ansible_connection'],
  timeout: ['ansible_ssh_timeout', 'ansible_timeout'],
  port: ['ansible_ssh_port', 'ansible_port'],
  password: ['ansible_ssh_password', 'ansible_ssh_pass', 'ansible_password'],
  keyFile: ['ansible_ssh_private_key_file', 'ansible_private_key_file'],
  keyText: ['ansible_ssh_private_key', 'ansible_private_key'],
  pkcs11Provider: ['ansible_ssh_pkcs11_provider'],
  passwordPrompt: ['ansible_sshpass_prompt'],
  keyPassphrase: ['ansible_ssh_private_key_passphrase', 'ansible_private_key_passphrase'],
  hostKeyChecking: ['ansible_ssh_host_key_checking', 'ansible_host_key_checking'],
  retries: ['ansible_ssh_retries'],
  sshHost: ['ansible_ssh_host', 'ansible_host'],
  sshUser: ['ansible_ssh_user', 'ansible_user'],
  sshExecutable: ['ansible_ssh_executable'],
  sshArgs: ['ansible_ssh_args'],
  sshCommonArgs: ['ansible_ssh_common_args'],
  sshExtraArgs: ['ansible_ssh_extra_args'],
  podmanHost: ['ansible_podman_host', 'ansible_host'],
  podmanUser: ['ansible_user'],
  podmanExecutable: ['ansible_podman_executable'],
  podmanArguments: ['ansible_podman_extra_args'],
  dockerHost: ['ansible_docker_host', 'ansible_host'],
  dockerUser: ['ansible_docker_user', 'ansible_user'],
  dockerExecutable: ['ansible_docker_executable'],
  dockerArguments: ['ansible_docker_extra_args'],
  dockerFolder: ['ansible_docker_working_dir'],
  dockerPrivileged: ['ansible_docker_privileged'],
  dockerEnvironment: ['ansible_docker_extra_env'],
  shellType: ['ansible_shell_type'],
  become: ['ansible_become'],
  becomeMethod: ['ansible_become_method'],
  sudoUser: ['ansible_sudo_user', 'ansible_become_user'],
  sudoExecutable: ['ansible_sudo_exe', 'ansible_become_exe'],
  sudoFlags: ['ansible_sudo_flags', 'ansible_become_flags'],
  sudoPassword: ['ansible_sudo_pass', 'ansible_become_pass', 'ansible_become_password'],
  sudoChdir: ['ansible_sudo_chdir'],
  suUser: ['ansible_su_user', 'ansible_become_user'],
  suExecutable: ['ansible_su_exe', 'ansible_become_exe'],
  suFlags: ['ansible_su_flags', 'ansible_become_flags'],
  suPassword: ['ansible_su_pass', 'ansible_become_pass', 'ansible_become_password'],
  doasUser: ['ansible_doas_user', 'ansible_become_user'],
  doasExecutable: ['ansible_doas_exe', 'ansible_become_exe'],
  doasFlags: ['ansible_doas_flags', 'ansible_become_flags'],
  doasPassword: ['ansible_doas_pass', 'ansible_become_pass', 'ansible_become_password'],
} as const;

type Part = keyof typeof NAMES;

/** A host's connection variables, each read as its type. Errors never show a value, which may be a password. */
export class HostVariables {
  constructor(private readonly variable: (name: string) => Value | undefined) {}

  text(part: Part, { mayBeEmpty = false } = {}): string | undefined {
    const text = this.find(part)?.text;
    return text === '' && !mayBeEmpty ? undefined : text;
  }

  integer(part: Part): number | undefined {
    const found = this.find(part);
    if (found === undefined) return undefined;
    if (!/^\d+$/.test(found.text.trim())) throw new UserError(`${found.name} must be a whole number`);
    return Number(found.text);
  }

  flag(part: Part): boolean | undefined {
    const found = this.find(part);
    if (found === undefined) return undefined;
    if (/^(y|yes|on|1|true|t)$/i.test(found.text)) return true;
    if (/^(n|no|off|0|false|f|)$/i.test(found.text)) return false;
    throw new UserError(`${found.name} must be true or false`);
  }

  has(part: Part): boolean {
    return NAMES[part].some((name) => (this.variable(name) ?? undefined) !== undefined);
  }

  private find(part: Part): { name: string; text: string } | undefined {
    for (const name of NAMES[part]) {
      const value = this.variable(name);
      if (value === undefined || value === null) continue;
      if (value instanceof PyObject) return { name, text: value.text() };
      if (typeof value === 'object') throw new UserError(`${name} must be a single value, not a list or a dictionary`);
      return { name, text: String(value) };
    }
    return undefined;
  }
}
