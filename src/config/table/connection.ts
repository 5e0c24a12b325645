import { optional, setting } from '../definition.js';
import { boolean, integer, path, string } from '../setting-types.js';

export const CONNECTION_SETTINGS = {
  transport: setting(string, 'ssh', {
    flag: '--connection',
    keys: ['defaults.transport'],
    variables: ['ANSIBLE_TRANSPORT'],
    ansibleName: 'DEFAULT_TRANSPORT',
    meaning: 'Connection of hosts that name none.',
  }),
  remoteUser: optional(string, {
    flag: '--user',
    keys: ['defaults.remote_user'],
    variables: ['ANSIBLE_REMOTE_USER'],
    ansibleName: 'DEFAULT_REMOTE_USER',
    meaning: 'User to log in as.',
  }),
  remotePort: optional(integer, {
    keys: ['defaults.remote_port'],
    variables: ['ANSIBLE_REMOTE_PORT'],
    ansibleName: 'DEFAULT_REMOTE_PORT',
    meaning: 'SSH port.',
  }),
  privateKeyFile: optional(path, {
    flag: '--private-key',
    keys: ['defaults.private_key_file'],
    variables: ['ANSIBLE_PRIVATE_KEY_FILE'],
    ansibleName: 'DEFAULT_PRIVATE_KEY_FILE',
    meaning: 'SSH key to log in with.',
  }),
  privateKey: optional(string, {
    keys: [],
    variables: ['ANSIBLE_PRIVATE_KEY'],
    meaning: 'The text of an SSH key to log in with.',
  }),
  privateKeyPassphrase: optional(string, {
    keys: [],
    variables: ['ANSIBLE_PRIVATE_KEY_PASSPHRASE'],
    meaning: 'The passphrase of that key.',
  }),
  askPass: setting(boolean, 'false', {
    flag: '--ask-pass',
    keys: ['defaults.ask_pass'],
    variables: ['ANSIBLE_ASK_PASS'],
    ansibleName: 'DEFAULT_ASK_PASS',
    meaning: 'Asks for the SSH password.',
  }),
  connectionPasswordFile: optional(path, {
    flag: '--connection-password-file',
    keys: ['defaults.connection_password_file'],
    variables: ['ANSIBLE_CONNECTION_PASSWORD_FILE'],
    ansibleName: 'CONNECTION_PASSWORD_FILE',
    meaning: 'File or script that gives the SSH password.',
  }),
  hostKeyChecking: setting(boolean, 'true', {
    keys: ['defaults.host_key_checking', 'ssh_connection.host_key_checking'],
    variables: ['ANSIBLE_HOST_KEY_CHECKING', 'ANSIBLE_SSH_HOST_KEY_CHECKING'],
    ansibleName: 'HOST_KEY_CHECKING',
    meaning: 'Checks host keys against `known_hosts`.',
  }),
  timeout: setting(integer, '10', {
    flag: '--timeout',
    keys: ['defaults.timeout', 'ssh_connection.timeout'],
    variables: ['ANSIBLE_TIMEOUT', 'ANSIBLE_SSH_TIMEOUT'],
    ansibleName: 'DEFAULT_TIMEOUT',
    meaning: 'Seconds to wait for a connection.',
  }),
  retries: setting(integer, '0', {
    keys: ['connection.retries', 'ssh_connection.retries'],
    variables: ['ANSIBLE_SSH_RETRIES'],
    meaning: 'Further attempts to connect.',
  }),
  sshArgs: setting(string, '-C -o ControlMaster=auto -o ControlPersist=60s', {
    keys: ['ssh_connection.ssh_args'],
    variables: ['ANSIBLE_SSH_ARGS'],
    meaning: 'Options of `ssh`.',
  }),
  sshCommonArgs: setting(string, '', {
    flag: '--ssh-common-args',
    keys: ['ssh_connection.ssh_common_args'],
    variables: ['ANSIBLE_SSH_COMMON_ARGS'],
    meaning: 'More options of `ssh`.',
  }),
  sshExtraArgs: setting(string, '', {
    flag: '--ssh-extra-args',
    keys: ['ssh_connection.ssh_extra_args'],
    variables: ['ANSIBLE_SSH_EXTRA_ARGS'],
    meaning: 'More options of `ssh`.',
  }),
  sshExecutable: setting(string, 'ssh', {
    keys: ['ssh_connection.ssh_executable'],
    variables: ['ANSIBLE_SSH_EXECUTABLE'],
    meaning: "The system's SSH client.",
  }),
  pkcs11Provider: optional(string, {
    keys: ['ssh_connection.pkcs11_provider'],
    variables: ['ANSIBLE_PKCS11_PROVIDER'],
    meaning: 'Library for keys on a smart card.',
  }),
  executable: setting(string, '/bin/sh', {
    keys: ['defaults.executable'],
    variables: ['ANSIBLE_EXECUTABLE'],
    ansibleName: 'DEFAULT_EXECUTABLE',
    meaning: 'The shell on hosts.',
  }),
  remoteTmp: setting(string, '~/.ansible/tmp', {
    keys: ['defaults.remote_tmp'],
    variables: ['ANSIBLE_REMOTE_TEMP', 'ANSIBLE_REMOTE_TMP'],
    meaning: 'Directory for temporary files on hosts.',
  }),
  asyncDir: setting(string, '~/.ansible_async', {
    keys: ['defaults.async_dir'],
    variables: ['ANSIBLE_ASYNC_DIR'],
    meaning: 'Directory for the results of async tasks on hosts.',
  }),
};
