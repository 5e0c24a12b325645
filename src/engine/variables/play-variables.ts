import type { PlayHead, Role, Scope } from '../../playbook/tree.js';
import type { Templater, Variables } from '../../template/contract.js';
import { createTemplater } from '../../template/templater.js';
import type { RawDict } from '../../values/raw-value.js';
import { ComputedLayer, type Layer } from '../../vars/layers.js';
import type { Project } from '../run.js';
import { PLAY_MAGIC, SCOPE_MAGIC, type PlayHosts } from './play-magic.js';
import { VarsFiles } from './vars-files.js';

type Around = Pick<Project, 'variables' | 'services'>;

/** The variables of one play, for any of its hosts and tasks. */
export class PlayVariables {
  /** Unknown until a batch starts. */
  hosts: PlayHosts | undefined;
  /** Included without `public`. The magic variables name them all the same. */
  privateRoles: Role[] = [];
  private publicRoles: readonly Role[] = [];
  private publicDefaults: readonly RawDict[] = [];
  private publicVars: readonly RawDict[] = [];
  private readonly files: VarsFiles;
  private readonly magic: Layer = new ComputedLayer(PLAY_MAGIC, this);

  constructor(
    private readonly around: Around,
    readonly play: PlayHead,
    roles: readonly Role[],
    /** Answers to `vars_prompt`. */
    private readonly prompted: RawDict = new Map(),
  ) {
    this.files = new VarsFiles(play, around.services);
    this.roles = roles;
  }

  /** Those whose variables the whole play sees. A public `include_role` adds to them. */
  get roles(): readonly Role[] {
    return this.publicRoles;
  }

  set roles(roles: readonly Role[]) {
    this.publicRoles = roles;
    this.publicDefaults = [new Map(roles.flatMap(({ defaults }) => defaults.flatMap((layer) => [...layer])))];
    this.publicVars = [new Map(roles.flatMap(({ vars }) => vars.flatMap((layer) => [...layer])))];
  }

  /** Without a host, what is known before any: the variables of the play, its roles and `-e`. */
  visible(host: string | undefined, scope: Scope, overlay?: RawDict): Variables {
    const { variables, services } = this.around;
    const { play, prompted, publicDefaults, publicVars, magic } = this;
    const withFiles = (files: readonly RawDict[], isBeforeTasks = false): Variables =>
      variables.visible(host, play.folder, {
        defaults: [...publicDefaults, ...scope.roleDefaults],
        vars: [play.vars, prompted, ...files, ...publicVars, ...scope.roleVars, ...scope.vars],
        parameters: scope.parameters,
        isBeforeTasks,
        top: [magic, new ComputedLayer(SCOPE_MAGIC, { scope, play }), ...(overlay ? [overlay] : [])],
      });
    return withFiles(this.files.layers((earlier) => createTemplater(withFiles(earlier, true), services), host));
  }

  templater(host: string | undefined, scope: Scope): Templater {
    return createTemplater(this.visible(host, scope), this.around.services);
  }
}
