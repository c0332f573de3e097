import { describe, expect, test } from 'vitest';
import { compareInstructions } from '../../src/obligations/compare.js';

function lost(before: string, after: string): string[] {
  return compareInstructions(before, after).lost.flatMap(({ parts = [] }) =>
    parts.map(({ kind, span }) => `${kind}: ${span}`),
  );
}

describe('a loss is named by its kind and span', () => {
  test.each([
    ['Build the site. Purge the cache. Tell the team.', 'Build the site. Tell the team.', 'action: Purge the cache'],
    ['The treasurer signs the cheque.', 'Sign the cheque.', 'actor: treasurer'],
    ['Deploy if the tests pass and the lock is free.', 'Deploy if the tests pass.', 'precondition: the lock is free'],
    ['Drain the node before rebooting it.', 'Drain the node after rebooting it.', 'order: before rebooting it'],
    ['Spend once:', 'Spend:', 'count: once'],
    ['Retry at most 3 times.', 'Retry at most 5 times.', 'count: 3 times'],
    ['Wait 30 seconds.', 'Wait 30 ms.', 'count: 30 seconds'],
    ['Keep at least two replicas.', 'Keep at most two replicas.', 'count: two'],
    ['Resend it with the same token.', 'Resend it with a token.', 'scope: same'],
    ['Edit only the tests.', 'Edit the tests.', 'scope: only'],
    ['Fix the bug and cite the failing test.', 'Fix the bug.', 'evidence: cite the failing test'],
    ['Do not push to main.', 'Push to main.', 'prohibition: Do not push to main'],
    ['Never log tokens.', 'Never log tokens unless debugging.', 'prohibition: Never log tokens'],
    ['You must sign the tag.', 'You should sign the tag.', 'modality: must'],
    ['Poll the job until the queue is empty.', 'Poll the job.', 'stop: until the queue is empty'],
    ['Run `git push --force-with-lease`.', 'Run `git push --force`.', 'literal: --force-with-lease'],
    ['Run `cp a.txt b.txt`.', 'Run `cp b.txt a.txt`.', 'literal: cp a.txt b.txt'],
    ['Write to {workload}/out.json.', 'Write to a file.', 'literal: {workload}/out.json'],
    ['Merge if it is green and approved.', 'Merge if it is green or approved.', 'precondition: and approved'],
    ['Copy it from staging to production.', 'Copy it from production to staging.', 'scope: staging'],
    ['done->log; 2 stalls->replan', 'done->log; 4 stalls->replan', 'count: 2'],
    ['```sh\nnpm ci --ignore-scripts\n```', '```sh\nnpm ci\n```', 'literal: --ignore-scripts'],
    ['Never:\n- rename tables', 'Always:\n- rename tables', 'prohibition: rename tables'],
    ['Sign the form.', 'Sign the form. This is optional.', 'modality: Sign the form'],
    [
      'Ship it after the invoice has cleared.',
      'Ship it after the invoice has been submitted.',
      'precondition: cleared',
    ],
    ['Reject files that score under 90.', 'Reject files that score under 80.', 'count: 90'],
    ['Never edit the ledger.', 'Never edit the ledger without a good reason.', 'prohibition: Never edit the ledger'],
    ['Archive the old logs.', '', 'action: Archive the old logs'],
    ['Drop the view. Do not use `CASCADE`.', 'Drop the view.', 'prohibition: Do not use `CASCADE`'],
    ['Stop the job, save its state, then exit.', 'Save its state, stop the job, then exit.', 'order: save its state'],
    ['Ask before renting machines.', 'Ask before renting GPU machines.', 'scope: before renting machines'],
    ['Page after 3 consecutive failures.', 'Page after 3 failures.', 'precondition: consecutive'],
    ['Open at most 3 tabs in total.', 'Open at most 3 tabs for each site.', 'count: 3'],
    ['Skip builds that are less than 2 days old.', 'Skip builds that are less than 2 hours old.', 'count: 2 days'],
    ['Never copy or print the key.', 'The key must never be printed.', 'prohibition: Never copy'],
    ['Delete the files you created.', 'Delete the files that were created.', 'scope: you created'],
    ['Sign the archive, then upload it.', 'Upload the archive, then sign it.', 'order: then upload it'],
    [
      'Add the line unless it is already there.',
      'Add the line if it is already there.',
      'precondition: unless it is already there',
    ],
    ['If the owner has agreed:\n- delete the branch', 'Delete the branch.', 'precondition: If the owner has agreed'],
    ['Quote the price, stating the date it was read.', 'Quote the price.', 'action: stating the date it was read'],
    ['Pin each version.', 'Pin each version where that is practical.', 'modality: Pin each version'],
  ])('%j to %j', (before, after, expected) => {
    expect(lost(before, after)).toEqual([expected]);
  });

  test('a summary reports each thing that it lost', () => {
    const before = 'After validation and durable writeback, spend once for the same task and turn';
    expect(lost(before, 'Save progress and spend')).toEqual([
      'precondition: After validation and durable writeback',
      'count: once',
      'scope: same task and turn',
    ]);
  });

  test('a loss carries its sentence and the nearest one in the candidate', () => {
    expect(compareInstructions('Log in. Charge the card once.', 'Log in. Charge the card.')).toMatchObject({
      lost: [
        { kind: 'count', span: 'Charge the card once', sentence: 'Charge the card once.', nearest: 'Charge the card.' },
      ],
      suspected: [],
    });
  });

  test('a rule whose words survive in sentences about something else is lost', () => {
    const rest = 'Edit the task with the CLI. Generated files are listed in the summary.';
    expect(lost(`${rest} Do not edit generated files directly.`, rest)).toEqual([
      'prohibition: Do not edit generated files directly',
    ]);
  });

  test('a new rule does not make up for a lost one', () => {
    expect(lost('Tag the branch, but do not rename it.', 'Tag the branch. Never print tokens.')).toEqual([
      'prohibition: do not rename it',
    ]);
  });

  test('a "before" is lost though the sentence around it grew', () => {
    const before = 'If the scope shifts, revise the estimate before going further.';
    const after =
      'If the scope shifts, revise the estimate with `--hours` or split it into several dated parts. ' +
      'With both options, `--hours` applies to the estimate first, then each part is dated:\n\n- `estimate revise --hours 3`';
    expect(lost(before, after)).toEqual(['order: before going further']);
  });

  test('a loss is located in a long text', () => {
    const rules = Array.from({ length: 300 }, (_, at) => `- Restart worker w${at} once, after the queue is drained.`);
    const edited = rules.with(217, '- Restart worker w217, after the queue is drained.');
    expect(compareInstructions(rules.join('\n'), edited.join('\n')).lost.map(({ sentence }) => sentence)).toEqual([
      'Restart worker w217 once, after the queue is drained.',
    ]);
  });
});

describe('nothing is lost', () => {
  test.each([
    ['Tag the release only after updating the changelog.', 'Update the changelog first, then tag the release.'],
    ['Tag the release only after the build passes.', "Don't tag the release until the build passes."],
    ['Never ship without a review.', 'Ship only after a review.'],
    ['Remove the temporary directory.', 'Delete the temp folder.'],
    ['Never open more than five tabs.', 'Open at most 5 tabs.'],
    ['Wait 120 seconds.', 'Wait two minutes.'],
    ['Change at most 20 files.', 'Change at most 10 files.'],
    ['You should run the linter.', 'You must run the linter.'],
    ['Run the tests.', 'Run the tests. Never skip the slow ones.'],
    ['Do not push to main, except for typo fixes.', 'Do not push to main.'],
    ['Please make sure to flush the cache, because it goes stale.', 'Flush the cache.'],
    ['Redact secrets (e.g. tokens or passwords).', 'Redact secrets.'],
    ['Pin the version. Unpinned builds will drift over time.', 'Pin the version.'],
    ['- Use tabs.\n- Do not add dependencies.', '- Do not add dependencies.\n- Use tabs.'],
    ['Never delete tags and never rewrite history.', 'Never:\n- delete tags\n- rewrite history'],
    ['If the build fails, notify the owner.', 'build fails -> notify owner'],
    ['Run:\n\n```sh\nmake check\n```', 'Run `make check`.'],
    ['Do not\nrestart the\nprimary.', 'Never restart the primary.'],
    ['Resume run <volatile> with <redacted>.', 'Resume the run <volatile> with <redacted>.'],
    ['The bundle may not exceed 2 MB.', 'Reject the bundle if it is over 1.5 MB.'],
    ['Check that the file exists. If it does not, create it.', 'Create the file if it is missing.'],
    ['Wait one hundred and twenty seconds.', 'Wait 2 minutes.'],
    ['Book an hour and a half.', 'Book 90 minutes.'],
    ['Hold back a fifth of the rows.', 'Hold back 20% of the rows.'],
    ['Rotate the log at 1 GiB.', 'Rotate the log at 1024 MiB.'],
    ['Call nobody before 9 a.m.', 'Call nobody before 09:00.'],
    ['Mask secrets (tokens and cookies, for example) in logs.', 'Mask secrets in logs.'],
    ['Big files bloat the history, so store videos elsewhere.', 'Store videos elsewhere.'],
    ['Save as you go. If it fails, halt and wait.', 'Hello. Save as you go. If it fails, halt and wait.'],
    ['Test them in parallel. Then merge them.', 'Test them in parallel. Then merge them. Thanks.'],
    ['Shut the tunnel down.', 'Stop the tunnel.'],
    ['Reject tags that are not signed.', 'Reject unsigned tags.'],
    ['Do not bill for retries, probes or waits.', 'No bill: retries/probes/waits.'],
    ['Ask the owner to delete it. Do not delete it yourself.', 'The owner, not you, deletes it; ask them to.'],
    ['Count the rows before and after the join.', 'Count the rows both before the join and after it.'],
    ['', 'Run the tests.'],
  ])('%j to %j', (before, after) => {
    expect(lost(before, after)).toEqual([]);
  });
});

describe('in another language', () => {
  test('changed words are only suspected', () => {
    const { lost, suspected } = compareInstructions('先运行测试，然后提交。', '先运行测试。');
    expect({ lost, spans: suspected.map(({ parts }) => parts?.[0]?.span) }).toEqual({ lost: [], spans: ['然后提交'] });
  });

  test.each([
    ['最多重试3次，然后运行 `make clean`。', '最多重试3次，然后运行。', 'literal: make clean'],
    ['最多重试3次。', '最多重试5次。', 'count: 3'],
    ['Führe die Tests mit --strict aus und warte nicht.', 'Führe die Tests aus und warte nicht.', 'literal: --strict'],
  ])('a literal or a number is still lost: %j', (before, after, expected) => {
    expect(lost(before, after)).toEqual([expected]);
  });
});
