import { SecretMask } from '../report/secrets/mask.js';
import { maskError, maskingListener } from '../report/secrets/masked-events.js';
import { VaultTexts } from '../vault/vault-texts.js';
import type { RunRequest } from './request.js';

/** The one place where what came out of a vault is masked: in each event of `run`, and in the error that ends it. */
export async function withSecretsMasked<Result>(
  request: RunRequest,
  run: (request: RunRequest) => Promise<Result>,
): Promise<Result> {
  if (request.settings.showSecrets) return run(request);
  const { vaultTexts = new VaultTexts() } = request;
  const mask = new SecretMask(vaultTexts);
  try {
    return await run({ ...request, vaultTexts, onEvent: maskingListener(mask, request.onEvent) });
  } catch (error) {
    throw maskError(error, mask);
  }
}
