// What `--events` writes and the library hands out. These types are promised, so they lean on none of the engine's.

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json;
}

/** One thing that happened in a run, as plain JSON. */
export type JsonEvent =
  | { readonly kind: 'playbook-start'; readonly path: string }
  | { readonly kind: 'play-start'; readonly name: string; readonly check: boolean; readonly hosts: readonly string[] }
  | { readonly kind: 'task-start'; readonly task: JsonTask; readonly hosts: readonly string[] }
  | ({ readonly kind: 'item-result'; readonly item: Json } & JsonResult)
  | ({
      readonly kind: 'host-result';
      /** It failed or was unreachable, and the host goes on. */
      readonly ignored: boolean;
      readonly milliseconds: number;
      readonly roundTrips: number;
    } & JsonResult)
  | { readonly kind: 'retry'; readonly task: JsonTask; readonly host: string; readonly left: number }
  | { readonly kind: 'output'; readonly task: JsonTask; readonly host: string; readonly text: string }
  | { readonly kind: 'included'; readonly what: string; readonly hosts: readonly string[] }
  | { readonly kind: 'handler-queued'; readonly task: JsonTask; readonly host: string; readonly name: string }
  | { readonly kind: 'message'; readonly text: string }
  | { readonly kind: 'warning'; readonly text: string; readonly place: JsonPlace | null }
  | {
      readonly kind: 'recap';
      readonly hosts: Readonly<Record<string, JsonCounts>>;
      readonly stats: JsonObject;
    }
  | {
      readonly kind: 'run-end';
      readonly dropped: readonly JsonMiss[];
      readonly owed: readonly JsonMiss[];
      readonly remedies: readonly string[];
      readonly plan: readonly JsonPlanned[] | null;
    };

export interface JsonPlace {
  readonly path: string;
  readonly line: number;
}

export interface JsonTask extends JsonPlace {
  /** The same for every host that runs this task, within one run. */
  readonly id: number;
  readonly name: string;
  readonly action: string;
  readonly role: string | null;
  readonly handler: boolean;
}

export interface JsonResult {
  readonly task: JsonTask;
  readonly host: string;
  readonly delegate: string | null;
  readonly status: 'ok' | 'changed' | 'skipped' | 'failed' | 'unreachable';
  /** As `register` would hold it. */
  readonly result: JsonObject;
  readonly diffs: readonly JsonDiff[];
}

export interface JsonDiff {
  readonly before?: string | JsonObject;
  readonly after?: string | JsonObject;
  readonly beforeHeader?: string;
  readonly afterHeader?: string;
  readonly prepared?: string;
}

export type JsonCounts = Readonly<
  Record<'ok' | 'changed' | 'unreachable' | 'failed' | 'skipped' | 'rescued' | 'ignored', number>
>;

export interface JsonMiss {
  readonly host: string;
  readonly handler: string;
  readonly task: string;
  readonly why: string;
}

export interface JsonPlanned {
  readonly handler: string;
  readonly hosts: readonly string[];
  readonly tasks: readonly string[];
}
