export { applyCall, type ApplyHooks } from './call/apply-call.js';
export type { ModuleOutcome } from './call/outcome.js';
export { isActionCall, planCall, type PlannedCall } from './call/plan-call.js';
