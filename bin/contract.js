#!/usr/bin/env node
await import('../dist/main.js').catch((error) => {
  if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  console.error(
    'ERROR This copy of contract is not built: dist/ is missing. Install a release, from its tag or its tarball. ' +
      'In a clone, run `npm run build`.',
  );
  process.exitCode = 2;
});
