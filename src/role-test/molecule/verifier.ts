import { resolve } from 'node:path';
import type { Verifier } from '../scenario/scenario.js';
import type { Section } from '../section.js';

const COMMON_KEYS = ['name', 'enabled', 'env'];

export function readVerifier(verifier: Section, folder: string, hasPlaybook: boolean): Verifier {
  const name = verifier.text('name') ?? 'ansible';
  if (verifier.flag('enabled') === false) return { kind: 'disabled' };
  // Molecule's plugins for these two do no more than run `verify.yml`, which installs and calls the tool.
  if (name === 'ansible' || (hasPlaybook && (name === 'goss' || name === 'inspec'))) {
    verifier.ignoreOthers(name === 'ansible' ? COMMON_KEYS : [...COMMON_KEYS, 'directory']);
    return { kind: 'ansible' };
  }
  if (name !== 'testinfra') return { kind: 'unsupported', name, position: verifier.positionOf('name') };
  verifier.ignoreOthers([...COMMON_KEYS, 'directory', 'options', 'additional_files_or_dirs']);
  return {
    kind: 'testinfra',
    folder: resolve(folder, verifier.text('directory') ?? 'tests'),
    moreTests: verifier.texts('additional_files_or_dirs'),
    flags: verifier.section('options').asFlags(),
  };
}
