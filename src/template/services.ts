import { readFileSync } from 'node:fs';
import { onFile } from '../disk/file-error.js';
import { VaultTexts } from '../vault/vault-texts.js';
import { parseYaml } from '../yaml/parse.js';
import { RunCaches } from './caches.js';
import type { TemplateServices } from './contract.js';

type Given = Pick<TemplateServices, 'cwd' | 'env'> & Partial<TemplateServices>;

/** Services that share nothing with any others. What is not given is as for a template outside any run. */
export function templateServices(given: Given): TemplateServices {
  const readFile = (path: string): Buffer => onFile('read', path, () => readFileSync(path));
  return {
    readFile,
    loadData: (path) => parseYaml({ path, text: readFile(path).toString() }),
    matchHosts: () => [],
    setting: () => undefined,
    warn: () => {},
    isWrittenByUser: () => false,
    vaultTexts: new VaultTexts(),
    followed: {
      minor: 20,
      revision: 3,
      jinja2Native: false,
      allowBrokenConditionals: undefined,
      strictConditions: false,
    },
    caches: new RunCaches(),
    ...given,
  };
}
