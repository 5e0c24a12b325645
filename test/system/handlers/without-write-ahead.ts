// Loaded before the command, it makes a run record what is owed only after the change.
import { WriteAhead } from '../../../src/handlers/durable/write-ahead.js';

WriteAhead.prototype.beforeChange = async () => {};
