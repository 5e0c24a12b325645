import type { SettingDefinition } from '../../src/config/definition.js';
import { ACCEPTED_SETTINGS, LACKING_SETTINGS } from '../../src/config/other-settings.js';
import { BECOME_SETTINGS } from '../../src/config/table/become.js';
import { CONNECTION_SETTINGS } from '../../src/config/table/connection.js';
import { CONTENT_SETTINGS } from '../../src/config/table/content.js';
import { INVENTORY_SETTINGS } from '../../src/config/table/inventory.js';
import { OUTPUT_SETTINGS } from '../../src/config/table/output.js';
import { PLUGIN_SETTINGS } from '../../src/config/table/plugins.js';
import { RUN_SETTINGS } from '../../src/config/table/run.js';
import { VAULT_SETTINGS } from '../../src/config/table/vault.js';
import { codeList, table } from './markdown.js';

const SUBJECTS: Record<string, Record<string, SettingDefinition<unknown>>> = {
  Running: RUN_SETTINGS,
  Inventory: INVENTORY_SETTINGS,
  'Roles, modules and variables': CONTENT_SETTINGS,
  'Plugins and the fact cache': PLUGIN_SETTINGS,
  Connection: CONNECTION_SETTINGS,
  Become: BECOME_SETTINGS,
  Vault: VAULT_SETTINGS,
  Output: OUTPUT_SETTINGS,
};

export function settingsTables(): string {
  const headings = ['Key', 'Variable', 'Flag', 'Default', 'Meaning'];
  return Object.entries(SUBJECTS)
    .map(([subject, settings]) => `### ${subject}\n\n${table(headings, Object.values(settings).map(settingRow))}\n`)
    .join('\n');
}

export function lackingSettings(): string {
  const rows = LACKING_SETTINGS.map(({ keys, variables, instead }) => [keyList(keys), codeList(variables), instead]);
  return table(['Key', 'Variable', 'In its place'], rows);
}

export function acceptedSettings(): string {
  const rows = Object.entries(ACCEPTED_SETTINGS).map(([section, keys]) => [
    `\`[${section}]\``,
    keys.includes('*') ? 'every key' : codeList(keys),
  ]);
  return table(['Section', 'Keys'], rows);
}

function settingRow({ keys, variables, flag, defaultText, type, meaning }: SettingDefinition<unknown>): string[] {
  const choices = type.description.startsWith('one of') ? ` O${type.description.slice(1)}.` : '';
  const shownDefault = defaultText ? `\`${defaultText.replaceAll(',', ', ')}\`` : '';
  return [keyList(keys), codeList(variables), flag ? `\`${flag}\`` : '', shownDefault, meaning + choices];
}

function keyList(keys: readonly string[]): string {
  return codeList(keys.map((key) => key.replace(/^defaults\./, '').replace(/^(\w+)\./, '[$1] ')));
}
