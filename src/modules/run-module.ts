export { applyCall, type ApplyHooks } from './apply-call.js';
export type { ModuleOutcome } from './outcome.js';
export { isActionCall, planCall, type PlannedCall } from './plan-call.js';
