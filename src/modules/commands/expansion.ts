import { lines, quote, Script, sh, type Command } from '../../host/script.js';
import { HOME, printVariable, VARIABLE, withHome } from '../shell-paths.js';

/**
 * Runs `words` with `$NAME` and a leading `~` expanded as Python does it: from the environment alone, and what is not
 * known stays as written. The host does this on its way, so it costs no round trip.
 */
export function withExpansion(words: readonly string[]): Command {
  if (!words.some((word) => VARIABLE.test(word) || HOME.test(word))) return words;
  const references: string[] = [];
  const expanded = words.map((word) => expandedWord(word, references));
  return lines([...references.map(readVariable), sh`exec ${expanded}`]);
}

function expandedWord(word: string, references: string[]): Script {
  const [first = '', ...rest] = word.split(VARIABLE);
  const pieces = rest.map((piece, index) => {
    if (index % 2 === 1) return quote(piece);
    if (!references.includes(piece)) references.push(piece);
    return `"$conn3x_word${references.indexOf(piece)}"`;
  });
  const start = HOME.test(word) ? withHome(first).text : quote(first);
  return new Script(start + pieces.join(''));
}

function readVariable(reference: string, index: number): Script {
  const holder = new Script(`conn3x_word${index}`);
  // The dot keeps line ends at the end of the value.
  return sh`if ${holder}=$(${printVariable(reference.replace(/[${}]/g, ''))} && echo .)
    then ${holder}=\${${holder}%??}; else ${holder}=${reference}; fi`;
}
