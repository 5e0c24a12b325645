import { chmodSync } from 'node:fs';
import { Project } from '../support/project.js';
import type { Sample } from './samples.js';

const unstarred = (name: string) => name.replace(/\*$/, '');

/** Writes a sample's files to a new folder. */
export function sampleProject({ files, sources }: Sample) {
  const project = new Project();
  for (const [name, content] of Object.entries(files)) {
    project.write({ [unstarred(name)]: content });
    if (name.endsWith('*')) chmodSync(project.path(unstarred(name)), 0o755);
  }
  const names = sources ?? Object.keys(files).slice(0, 1).map(unstarred);
  return { project, sources: names.map((name) => (name.includes(',') ? name : project.path(name))) };
}
