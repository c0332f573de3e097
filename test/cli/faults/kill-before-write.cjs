// Preloaded into the CLI: sends it SIGKILL just before its KILL_AT-th change to a path that matches KILL_IN, or to a copy of golden/.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const watched = new RegExp(process.env.KILL_IN ?? '/golden\\b');
let left = Number(process.env.KILL_AT);
for (const name of ['cpSync', 'copyFileSync', 'writeFileSync', 'renameSync', 'rmSync', 'rmdirSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (watched.test(String(path)) && --left === 0) process.kill(process.pid, 'SIGKILL');
    return real(path, ...rest);
  };
}
syncBuiltinESMExports();
