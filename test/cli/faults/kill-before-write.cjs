// Preloaded into the CLI: sends it SIGKILL just before its KILL_AT-th change to a copy of golden/.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

let left = Number(process.env.KILL_AT);
for (const name of ['cpSync', 'copyFileSync', 'writeFileSync', 'renameSync', 'rmSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (/\/golden\b/.test(String(path)) && --left === 0) process.kill(process.pid, 'SIGKILL');
    return real(path, ...rest);
  };
}
syncBuiltinESMExports();
