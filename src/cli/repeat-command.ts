import { basename, delimiter, dirname } from 'node:path';
import { isFileOfVariables, withValuesLeftOut } from '../vars/extra-vars.js';
import { PLAYBOOK_COMMAND, type PlaybookCommandLine } from './playbook-flags.js';

/** The words that start a rerun: the same tasks on hosts that are reached in the same way, with no secret. */
export function repeatCommand(line: PlaybookCommandLine, program: readonly string[]): string[] {
  const flags = line.given
    .filter(({ flag }) => flag.repeated)
    .flatMap(({ flag: { name, short }, value: given }) => {
      const value = name === 'extra-vars' && given ? withValuesLeftOut(given) : given;
      const word = short ? `-${short}` : `--${name}`;
      if (value === undefined) return [word];
      return value.startsWith('-') ? [`--${name}=${value}`] : [word, value];
    });
  return [...program, ...flags, ...line.operands.map((path) => (path.startsWith('-') ? `./${path}` : path))];
}

/** Takes the values of `-e` out of the process list, where every user of the machine can read them. */
export function hideExtraVars(line: PlaybookCommandLine): void {
  if (!line.all('extra-vars').every(isFileOfVariables))
    process.title = [PLAYBOOK_COMMAND.name, ...line.operands].join(' ');
}

/** How the operator's shell can start this program again. */
export function programWords([node = 'node', script = '']: readonly string[], path = ''): string[] {
  if (/\.[jt]s$/.test(script)) return [node, script];
  // npx and npm put that folder on the PATH for one command only.
  const found = path.split(delimiter).includes(dirname(script)) && !script.includes('/node_modules/.bin/');
  return [found ? basename(script) : script];
}
