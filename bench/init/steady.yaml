# Each is a shell line that runs in the fixture. $OLDPWD is the empty folder of the run.
ps-aux: ps aux
ps-ef: ps -eo pid,user,etime,rss,comm
ps-self: ps -o pid,ppid,stat,lstart,comm -p $$
df: df
df-h: df -h
free: free
uptime: uptime
vmstat: vmstat
top: top -bn1 | head -12
meminfo: cat /proc/meminfo
loadavg: cat /proc/loadavg
status: cat /proc/self/status
date: date
date-ns: date +%s.%N
mktemp: mktemp -u
ls-la: cd "$OLDPWD"; touch a b; ls -la
stat: cd "$OLDPWD"; touch a; stat a
git-commit: cd "$OLDPWD"; git init -q .; echo $$ > a; git add a; git -c user.name=a -c user.email=a@example.com commit -m One; git log
git-relative: git log --format='%h %ar %s'
pytest: pytest -v -p no:cacheprovider --durations=3 tests
junit: pytest -q -p no:cacheprovider --tb=no --junitxml="$TMPDIR/j.xml" tests >/dev/null; cat "$TMPDIR/j.xml"
tap: node --test-reporter=tap -e "const {test}=require('node:test');test('adds',()=>{});test('joins',()=>{})"
spec: node --test-reporter=spec -e "const {test}=require('node:test');test('adds',()=>{});test('joins',()=>{})"
rg-json: rg --json TODO src docs
rg-stats: rg --stats TODO src docs
ldd: ldd /usr/bin/grep
rand: openssl rand -base64 24
genkey: openssl req -x509 -newkey ed25519 -nodes -keyout /dev/null -subj /CN=a 2>/dev/null | openssl x509 -noout -text
dd: dd if=/dev/zero of=/dev/null bs=1M count=20 2>&1
time: bash -c 'time ls src' 2>&1
pyset: python3 -c 'print({"a","b","c"}); print(object())'
memory: node -p 'JSON.stringify(process.memoryUsage())'
timer: printf '.timer on\nselect count(*) from stock;\n' | sqlite3 shop.db
env: env | sort
tar: cd "$OLDPWD"; echo a > a; tar cf - a | tar tvf -
