import type { Settings } from '../config/settings.js';
import type { Position } from '../errors/position.js';
import type { FileLoader } from '../yaml/file-loader.js';

export interface InventoryContext {
  readonly settings: Settings;
  readonly files: FileLoader;
  warn(message: string, position?: Position): void;
}
