import { UserError } from '../errors/user-error.js';
import type { PyDateTime } from '../values/dates.js';
import { toText } from '../values/print.js';
import { holdsJinja, TemplateText, type RawValue } from '../values/raw-value.js';
import type { TemplateServices } from './contract.js';

export interface TemplateFacts {
  /** By the name of their placeholder. */
  readonly fields: Readonly<Record<'file' | 'host' | 'uid', () => string>>;
  readonly modified: () => PyDateTime;
}

/** The setting `ansible_managed`, with its placeholders and the file's time filled in. It may then hold Jinja. */
export function managedNote({ fields, modified }: TemplateFacts, services: TemplateServices): RawValue {
  const written = toText(services.setting('DEFAULT_MANAGED_STR') ?? 'Ansible managed');
  let isOwnText = true;
  const filled = written.replace(/\{\{|\}\}|\{[^{}]*\}|[{}]/g, (mark) => {
    if (mark === '{{' || mark === '}}') return mark.charAt(0);
    const [, field] = Object.entries(fields).find(([name]) => mark === `{${name}}`) ?? [];
    if (field === undefined) {
      throw new UserError(`the setting ansible_managed has ${mark}, which is none of {file}, {host} and {uid}`, {
        hint: 'write a brace twice to keep it',
      });
    }
    isOwnText &&= !/[{}]/.test(field());
    return field().replaceAll('%', '%%');
  });
  const note = filled.includes('%') ? modified().format(filled) : filled;
  // ansible-core 2.14.18 and 2.20 render it. 2.16.3, which Ubuntu 24.04 ships, does not.
  const isRendered = isOwnText && !(services.followed.minor === 16 && services.followed.revision <= 3);
  return isRendered && holdsJinja(note) ? new TemplateText(note) : note;
}
