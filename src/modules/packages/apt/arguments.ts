import { arg, type ArgumentsOf } from '../../arguments.js';

export const UPDATE_ARGUMENTS = {
  update_cache_retries: arg.integer().default(5),
  update_cache_retry_max_delay: arg.integer().default(12),
};

export const DEFAULT_LOCK_SECONDS = 60;

export const APT_ARGUMENTS = {
  ...UPDATE_ARGUMENTS,
  package: arg.list(arg.string()).alias('pkg', 'name').optional(),
  deb: arg.path().optional(),
  state: arg.oneOf('absent', 'build-dep', 'fixed', 'latest', 'present').default('present'),
  upgrade: arg.oneOf('dist', 'full', 'no', 'safe', 'yes').optional(),
  update_cache: arg.boolean().alias('update-cache').optional(),
  cache_valid_time: arg.integer().default(0),
  default_release: arg.string().alias('default-release').optional(),
  install_recommends: arg.boolean().alias('install-recommends').optional(),
  dpkg_options: arg.string().default('force-confdef,force-confold'),
  policy_rc_d: arg.integer().optional(),
  lock_timeout: arg.integer().default(DEFAULT_LOCK_SECONDS),
  purge: arg.boolean().default(false),
  force: arg.boolean().default(false),
  autoremove: arg.boolean().default(false),
  autoclean: arg.boolean().default(false),
  clean: arg.boolean().default(false),
  fail_on_autoremove: arg.boolean().default(false),
  only_upgrade: arg.boolean().default(false),
  allow_unauthenticated: arg.boolean().alias('allow-unauthenticated').default(false),
  allow_downgrade: arg.boolean().alias('allow-downgrade', 'allow_downgrades', 'allow-downgrades').default(false),
  allow_change_held_packages: arg.boolean().default(false),
  // apt-get is the only front end that is used.
  force_apt_get: arg.boolean().default(false),
  auto_install_module_deps: arg.boolean().default(true),
};

export type AptArguments = ArgumentsOf<typeof APT_ARGUMENTS>;
export type UpdateArguments = ArgumentsOf<typeof UPDATE_ARGUMENTS>;
