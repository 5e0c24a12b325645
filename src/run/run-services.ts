import { followedVersion } from '../config/followed-version.js';
import { settingByAnsibleName, type Settings } from '../config/settings.js';
import { unusedSetting } from '../config/unused-settings.js';
import type { TemplateServices } from '../template/contract.js';
import { templateServices } from '../template/services.js';
import type { FileLoader } from '../yaml/file-loader.js';

/** What the templates of one run share. Make it once for a run: it owns their caches. */
export function runServices(
  settings: Settings,
  files: FileLoader,
  given: Pick<TemplateServices, 'warn' | 'matchHosts' | 'pythonPlugins' | 'onBranch'>,
): TemplateServices {
  const { minor, revision } = followedVersion(settings);
  const { jinja2Native, allowBrokenConditionals, strictConditions } = settings;
  return templateServices({
    cwd: settings.cwd,
    env: settings.env,
    readFile: (path) => files.readFile(path),
    loadData: (path) => files.loadData(path),
    setting: (name) => {
      const own = settingByAnsibleName(settings, name);
      return own === undefined ? unusedSetting(settings, name) : own;
    },
    isWrittenByUser: (text) => files.isWrittenByUser(text),
    vaultTexts: files.vaultTexts,
    followed: { minor, revision, jinja2Native, allowBrokenConditionals, strictConditions },
    ...given,
  });
}
