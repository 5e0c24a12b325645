import { ModuleFailure } from '../../module.js';

/** A requirement such as `requests[socks]>=2,<3`. A path or an address has only its text. */
export interface Requirement {
  readonly text: string;
  /** In the form in which all spellings of a name are equal. */
  readonly project?: string;
  readonly specifier?: string;
}

const NAMED = /^([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*((?:[<>!~=]=?=?[^;]*)?)(?:;.*)?$/i;
const ARCHIVE = /\.(whl|zip|tar|tgz|tar\.\w+)$/;

export function parseRequirements(names: readonly string[], version: string | undefined): Requirement[] {
  const requirements = rejoined(names).map(parseRequirement);
  const [only, ...others] = requirements;
  if (!version || only === undefined) return requirements;
  if (others.length > 0) {
    throw new ModuleFailure(
      "'version' argument is ambiguous when installing multiple package distributions. Please specify version restrictions next to each package in 'name' argument.",
    );
  }
  if (only.specifier) {
    throw new ModuleFailure(
      "The 'version' argument conflicts with any version specifier provided along with a package name. Please keep the version specifier, but remove the 'version' argument.",
    );
  }
  return [parseRequirement(`${only.text}${/^\d/.test(version) ? '==' : ''}${version}`)];
}

/** The versions in the output of `pip list --format=freeze`, by project. */
export function parseFreeze(listing: string): Map<string, string> {
  return new Map(
    Array.from(listing.matchAll(/^(\S+?)===?(\S+)$/gm), ([, name = '', version = '']) => [projectOf(name), version]),
  );
}

/** Text is cut into a list at each comma, also at those inside a requirement. */
function rejoined(names: readonly string[]): string[] {
  return names
    .join(',')
    .split(/,(?!\s*[<>!~=]|[^[]*\])/)
    .map((text) => text.trim())
    .filter(Boolean);
}

function parseRequirement(text: string): Requirement {
  if (text.startsWith('-'))
    throw new ModuleFailure(`"${text}" is not the name of a package: give options in extra_args`);
  const [, name, specifier = ''] = ARCHIVE.test(text) ? [] : (NAMED.exec(text) ?? []);
  return name === undefined ? { text } : { text, project: projectOf(name), specifier: specifier.trim() };
}

function projectOf(name: string): string {
  return name.toLowerCase().replaceAll(/[-_.]+/g, '-');
}
