import { UserError } from '../../errors/user-error.js';
import { encrypt } from '../../vault/keyring.js';
import { UsageError, warn } from '../main.js';
import { prompt } from '../prompt.js';
import { readInput, STREAM, writeOutput } from './files.js';
import { tell, type VaultRequest } from './request.js';

interface Variable {
  readonly name: string | undefined;
  readonly value: Buffer;
}

/** As deep as Ansible indents it, so that the block fits under a key at most depths. */
const INDENT = ' '.repeat(10);

export async function encryptStrings(request: VaultRequest): Promise<void> {
  const { line, operands, passwords, settings } = request;
  if (line.has('prompt') && operands.includes(STREAM)) throw new UsageError('--prompt cannot be used with "-"');
  const secret = await passwords.toEncrypt();
  const blocks = (await variablesOf(request)).map(({ name, value }) => {
    if (value.length === 0) throw new UserError('the text to encrypt is empty');
    const body = encrypt(value, secret, settings.vaultEncryptSalt).replace(/^(?=.)/gm, INDENT);
    return `${name ? `${name}: ` : ''}!vault |\n${body}`;
  });
  tell(request, 'Encryption successful');
  writeOutput(line.last('output') ?? STREAM, blocks.join(''), 'private');
}

async function variablesOf({ line, operands }: VaultRequest): Promise<Variable[]> {
  const names = line.all('name');
  const texts = operands.filter((operand) => operand !== STREAM);
  const variables: Variable[] = [];
  // A name with no text on the command line is for the text that is asked for or read.
  const spareName = (): string | undefined => names.splice(texts.length, 1)[0];
  if (line.has('prompt')) {
    const name = spareName() ?? (await ask('Variable name (enter for no name): ', true));
    const isShown = line.has('show-input');
    variables.push({
      name,
      value: Buffer.from(await ask(`String to encrypt${isShown ? '' : ' (hidden)'}: `, isShown)),
    });
  } else if (texts.length === 0 || operands.includes(STREAM) || line.has('stdin-name')) {
    variables.push({ name: line.last('stdin-name') ?? spareName(), value: await readInput(STREAM) });
  }
  for (const name of names.slice(texts.length)) warn(`there is no text for --name ${name}`);
  return [...variables, ...texts.map((text, index) => ({ name: names[index], value: Buffer.from(text) }))];
}

async function ask(question: string, echo: boolean): Promise<string> {
  return (await prompt(question, { echo, orStdin: true })) ?? '';
}
