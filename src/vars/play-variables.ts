import { mappingAt } from '../playbook/fields.js';
import type { PlayHead, Role, Scope } from '../playbook/tree.js';
import type { Templater } from '../template/contract.js';
import { createTemplater } from '../template/templater.js';
import type { RawDict } from '../values/raw-value.js';
import { ComputedLayer, DictLayer, IndexedLayer, type Layer, type LayeredVariables, type LayerKind } from './layers.js';
import { PLAY_MAGIC, SCOPE_MAGIC, type HostLists } from './play-magic.js';
import type { RunVariables } from './run-variables.js';
import { VarsFiles } from './vars-files.js';

/** The variables of one play, for any of its hosts and tasks. */
export class PlayVariables {
  /** Unknown until a batch starts. */
  hosts: HostLists | undefined;
  private allRoles: readonly Role[] = [];
  private publicLayers: { readonly defaults: Layer; readonly vars: Layer } | undefined;
  /** Its own are there only to be shown as having lost to those of `import_playbook`. */
  private readonly playVars: readonly RawDict[];
  private readonly files: VarsFiles;
  private readonly magic: Layer = new ComputedLayer('magic', PLAY_MAGIC, this);

  constructor(
    private readonly run: RunVariables,
    readonly play: PlayHead,
    roles: readonly Role[],
    /** Answers to `vars_prompt`. */
    private readonly prompted: RawDict = new Map(),
    private readonly services = run.services,
  ) {
    this.playVars = [mappingAt(play.source, 'vars'), play.vars];
    this.files = new VarsFiles(play, services);
    this.roles = roles;
  }

  /** The play's, and those that includes have brought so far. */
  get roles(): readonly Role[] {
    return this.allRoles;
  }

  set roles(roles: readonly Role[]) {
    this.allRoles = roles;
    this.publicLayers = undefined;
  }

  addRoles(roles: readonly Role[]): void {
    if (roles.length > 0) this.allRoles = [...this.allRoles, ...roles];
    if (roles.some(({ isPublic }) => isPublic)) this.publicLayers = undefined;
  }

  /** Without a host, what is known before any: the variables of the play, its roles and `-e`. */
  visible(host: string | undefined, scope: Scope): LayeredVariables {
    const { run, play } = this;
    const layer = (kind: LayerKind, dicts: readonly RawDict[], merges = run.mergesDicts): Layer[] =>
      dicts.some(({ size }) => size > 0) ? [new DictLayer(kind, dicts, merges)] : [];
    const ofRoles = (this.publicLayers ??= { defaults: this.indexed('defaults'), vars: this.indexed('vars') });
    const withFiles = (files: readonly RawDict[], isBeforeTasks = false): LayeredVariables =>
      run.visible(host, play.folder, {
        defaults: [ofRoles.defaults, ...layer('role defaults', scope.roleDefaults)],
        vars: [
          ...layer('play vars', this.playVars, false),
          ...layer('vars_prompt', [this.prompted]),
          ...layer('vars_files', files),
          ofRoles.vars,
          ...layer('role vars', scope.roleVars),
          // A task's `vars` replace those of its blocks, and an include's those of the include around it.
          ...layer('task vars', scope.vars, false),
        ],
        parameters: [
          ...layer('role parameters', scope.parameters.slice(0, scope.roleParameterCount)),
          ...layer('parameters', scope.parameters.slice(scope.roleParameterCount), false),
        ],
        magic: [this.magic, new ComputedLayer('magic', SCOPE_MAGIC, { scope, play })],
        isBeforeTasks,
      });
    return withFiles(this.files.layers((earlier) => createTemplater(withFiles(earlier, true), this.services), host));
  }

  templater(host: string | undefined, scope: Scope): Templater {
    return createTemplater(this.visible(host, scope), this.services);
  }

  /** A file that several roles bring counts where it comes last. */
  private indexed(part: 'defaults' | 'vars'): Layer {
    const dicts = new Set(this.roles.flatMap((role) => (role.isPublic ? role[part] : [])).toReversed());
    return new IndexedLayer(`role ${part}`, [...dicts].toReversed(), this.run.mergesDicts);
  }
}
