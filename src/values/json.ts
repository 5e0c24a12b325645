export { fromJson, JsonError } from './json/read.js';
export { toJson, type JsonStyle } from './json/write.js';
