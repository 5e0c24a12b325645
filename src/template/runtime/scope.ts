export type { Page } from './frame.js';
