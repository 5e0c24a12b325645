export { applyCall, type ApplyHooks } from './call/apply-call.js';
export type { ModuleOutcome } from './call/outcome.js';
export {
  isActionPrepared,
  planCall,
  planPrepared,
  prepareCall,
  type PlannedCall,
  type PreparedCall,
} from './call/plan-call.js';
