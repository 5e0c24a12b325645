import { arg, type ArgumentsOf } from '../../arguments.js';
import { FILE_ATTRIBUTE_ARGUMENTS } from '../attributes.js';

const TIME_FORMAT = '%Y%m%d%H%M.%S';

export const FILE_ARGUMENTS = {
  ...FILE_ATTRIBUTE_ARGUMENTS,
  path: arg.path().alias('dest', 'name'),
  state: arg.oneOf('absent', 'directory', 'file', 'hard', 'link', 'touch').optional(),
  src: arg.path().optional(),
  recurse: arg.boolean().default(false),
  force: arg.boolean().default(false),
  follow: arg.boolean().default(true),
  access_time: arg.string().optional(),
  access_time_format: arg.string().default(TIME_FORMAT),
  modification_time: arg.string().optional(),
  modification_time_format: arg.string().default(TIME_FORMAT),
};

export type FileArguments = ArgumentsOf<typeof FILE_ARGUMENTS>;
