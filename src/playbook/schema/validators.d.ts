// `npm run build` compiles `definitions.ts` with ajv into the validators.js that this describes.
import type { ValidateFunction } from 'ajv';

export const play: ValidateFunction;
export const import_playbook: ValidateFunction;
export const role: ValidateFunction;
export const block: ValidateFunction;
export const task: ValidateFunction;
export const handler: ValidateFunction;
export const loop_control: ValidateFunction;
export const vars_prompt: ValidateFunction;
export const role_meta: ValidateFunction;
