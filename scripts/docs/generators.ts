import { readFileSync } from 'node:fs';
import { keywordTable, moduleTable } from './playbooks.js';
import { pluginTable } from './plugins.js';
import { flagTables } from './flags.js';
import { limitsTable } from './limits.js';
import { acceptedSettings, lackingSettings, settingsTables } from './settings.js';

/** By the NAME in `<!-- generated:NAME -->`. Each gives the Markdown of its block. */
export const GENERATORS: Readonly<Record<string, () => string | Promise<string>>> = {
  filters: () => pluginTable('filter'),
  tests: () => pluginTable('test'),
  lookups: () => pluginTable('lookup'),
  limits: limitsTable,
  example: () => `\`\`\`js\n${readFileSync('examples/list-changes.js', 'utf8')}\`\`\``,
  flags: flagTables,
  keywords: keywordTable,
  modules: moduleTable,
  settings: settingsTables,
  'lacking-settings': lackingSettings,
  'accepted-settings': acceptedSettings,
};
