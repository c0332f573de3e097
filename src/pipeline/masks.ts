import { redactOutput, redactText } from '../compare/redact.js';
import { select } from '../compare/select.js';
import { viewOf } from '../compare/view.js';
import { type Contract, promiseId } from '../model/contract.js';
import { detailOutputs, guardedAmong, redactionsOf } from '../model/outputs.js';
import type { Capture, Snapshot } from '../model/snapshot.js';
import { canonicalJson, Masked, VOLATILE_TEXT } from '../model/value.js';
import { hideSecrets, secretsIn } from '../targets/secrets.js';

/** The `promiseId` of each mask that `after` adds and that hides something in the baseline's output. */
export function hidingMasks(before: Contract, after: Contract, base: Snapshot): string[] {
  const oldMasks = before.volatile.map(canonicalJson);
  const volatile = after.volatile.filter((mask) => {
    if (oldMasks.includes(canonicalJson(mask))) return false;
    const views = [
      viewOf(base, before),
      ...detailOutputs(before).map(({ name, contract }) => viewOf(base.outputs?.[name], contract)),
    ];
    return views.some(
      (view) =>
        view && select(view, mask).some(({ stable }) => !(stable instanceof Masked) && stable !== VOLATILE_TEXT),
    );
  });
  const shown = withRedactions({ ...base, stderr: undefined }, before, before);
  const redact = after.redact.filter(
    (pattern) => withRedactions(shown, before, { ...before, redact: [pattern] }) !== shown,
  );
  return [
    ...volatile.map((mask) => promiseId('volatile', mask)),
    ...redact.map((pattern) => promiseId('redact', pattern)),
  ];
}

/**
 * A snapshot taken under `own`, redacted by `other` too, so that no finding quotes what either contract hides. A record
 * may be older than the hiding of the secrets in `passEnv`, so those go as well, with any further `secrets`.
 */
export function withRedactions(snapshot: Snapshot, own: Contract, other: Contract, secrets: string[] = []): Snapshot {
  const hidden = [...secretsIn([...own.passEnv, ...other.passEnv]), ...secrets];
  let hasChanged = false;
  const redacted = <C extends Capture>(capture: C, name?: string): C => {
    const patterns = redactionsOf(other, name).filter((pattern) => !redactionsOf(own, name).includes(pattern));
    const [guarded] = [own, other].flatMap((contract) => guardedAmong(contract, name ? [name] : []));
    const reading = guarded?.contract ?? own;
    const withoutSecrets = hideSecrets(capture.stdout, hidden, reading);
    const stdout = redactOutput(withoutSecrets, reading, patterns);
    const stderr = capture.stderr && redactText(hideSecrets(capture.stderr, hidden), patterns);
    if (stdout === capture.stdout && stderr === capture.stderr) return capture;
    hasChanged = true;
    const { raw = capture.stdout, unredacted = withoutSecrets } = capture;
    return { ...capture, stdout, stderr, raw, unredacted, measured: undefined };
  };
  const outputs = Object.entries(snapshot.outputs ?? {}).map(([name, output]) => [
    name,
    output && redacted(output, name),
  ]);
  const result = { ...redacted(snapshot), outputs: Object.fromEntries(outputs) };
  return hasChanged ? result : snapshot;
}
