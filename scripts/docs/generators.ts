import { acceptedSettings, lackingSettings, settingsTables } from './settings.js';

/** By the NAME in `<!-- generated:NAME -->`. Each gives the Markdown of its block. */
export const GENERATORS: Readonly<Record<string, () => string | Promise<string>>> = {
  settings: settingsTables,
  'lacking-settings': lackingSettings,
  'accepted-settings': acceptedSettings,
};
