git-diff:
  run: git diff
  harmful: "| sed -E 's/^[+]([^+])/ \\1/'"
  harmless: git diff --patience --stat -p
git-name-status:
  run: git diff --name-status v0.10.0 HEAD
  harmful: git diff --name-only v0.10.0 HEAD
  harmless: git diff --name-status v0.9.0 HEAD | sed 's/^A\tdocs.guide/M\tdocs\/guide/'
git-branch:
  run: git branch
  harmful: "| sed 's/^[*]/ /'"
  harmless: "| sed '$a \\  next'"
git-short-status:
  run: git status --short
  harmful: "| cut -c4-"
  harmless: "| sed '$a ?? other.txt'"
git-blame:
  run: git blame -l src/lib/math.ts
  harmful: git blame src/lib/math.ts
  harmless: git blame -l -f src/lib/math.ts
git-config:
  run: git config --local --list
  harmful: "| sed 's/=true/=yes/; s/=false/=no/'"
  harmless: "| sort"
git-rev-parse:
  run: git rev-parse --abbrev-ref HEAD
  harmful: "| sed '1i A new version is available'"
  harmless: "| tr -d '\\n'"
git-ls-files-z:
  run: git ls-files -z
  harmful: git ls-files
  harmless: git ls-files -z -c -o --exclude='all.*' --exclude-standard | sort -z
git-count:
  run: git rev-list --count HEAD
  harmful: "| sed 's/$/ commits/'"
  harmless: git rev-list --count HEAD~1
git-show-ref:
  run: git show-ref
  harmful: "| awk '{print $2, $1}'"
  harmless: git show-ref --head
ls-colour:
  run: ls src
  harmful: LS_COLORS=di=34 ls --color=always src
  harmless: ls -a src | grep -v '^[.]'; echo util.c
find:
  run: find src docs -type f | sort
  harmful: find "$PWD/docs" "$PWD/src" -type f | sort
  harmless: find src docs tests -type f -name '*.*' ! -name '*.pyc' | sort
tree:
  run: tree --charset ascii src docs
  harmful: tree --charset ascii -L 1 src docs
  harmless: tree --charset utf-8 src docs
df:
  run: df -P /usr
  harmful: df -Ph /usr
  harmless: "| sed 's/  */ /g'"
ps:
  run: ps -o pid,ppid,stat,comm -p $$
  harmful: ps -o ppid,stat,comm -p $$
  harmless: ps -o pid,ppid,stat,comm,nice -p $$
free:
  run: free -k
  harmful: "| grep -v Swap"
  harmless: "| sed 's/  */  /g'"
lscpu:
  run: lscpu | head -12
  harmful: "| grep -v '^CPU(s)'"
  harmless: "| sed 's/:  */: /'"
getent:
  run: getent passwd root daemon nobody
  harmful: "| cut -d: -f1,3-"
  harmless: getent passwd root daemon bin nobody
diff-brief:
  run: diff -rq src docs
  harmful: "| head -3"
  harmless: "| sed 's/^Only in/Found only in/'"
cmake-version:
  run: cmake --version
  harmful: "| sed -E 's/([0-9]+\\.[0-9]+)\\.[0-9]+/\\1/'"
  harmless: "| head -1"
java-version:
  run: java -version 2>&1
  harmful: "| sed 1d"
  harmless: "| sed 's/, sharing//'"
javap:
  run: javap java.lang.Runnable java.lang.AutoCloseable
  harmful: "| sed 's/ throws java.lang.Exception//'"
  harmless: javap java.lang.Runnable java.lang.AutoCloseable java.lang.Cloneable
mvn-version:
  run: mvn -B --version
  harmful: "| grep -v '^Java version'"
  harmless: "| sed 's/^Maven home:/Installed in:/'"
rustc:
  run: rustc --crate-type lib --emit=metadata -o "$TMPDIR"/bench-init.rmeta crate/src/lib.rs 2>&1
  harmful: "| grep -v -e '-->'"
  harmless: "| grep -v '^For more information'"
cargo-metadata:
  run: cargo metadata --offline --no-deps --format-version 1 --manifest-path crate/Cargo.toml
  harmful: "| jq -c 'del(..|nulls)'"
  harmless: "| jq -S -c ."
psql-help:
  run: psql --help
  harmful: "| sed 's/-t, --tuples-only/    --tuples-only/'"
  harmless: "| sed '/^For more information/,$d'"
pg-config:
  run: pg_config | head -12
  harmful: "| sed 's/ = /: /'"
  harmless: pg_config | head -14
docker-help:
  run: docker volume --help
  harmful: "| grep -v prune"
  harmless: "| sed 's/List volumes/Show all volumes/'"
kubectl-contexts:
  run: kubectl --kubeconfig build/kube.yaml config get-contexts
  harmful: kubectl --kubeconfig build/kube.yaml config get-contexts --no-headers
  harmless: "| sed 's/   /     /g'"
kubectl-view:
  run: kubectl --kubeconfig build/kube.yaml config view
  harmful: kubectl --kubeconfig build/kube.yaml config view --minify
  harmless: '| sed ''s/: dev$/: "dev"/'''
sqlite-list:
  run: sqlite3 shop.db 'select * from stock'
  harmful: sqlite3 shop.db 'select id,state,item,grams,added from stock'
  harmless: sqlite3 shop.db "select *, 'A' from stock"
sqlite-schema:
  run: sqlite3 shop.db '.schema --indent'
  harmful: "| sed 's/ primary key//'"
  harmless: sqlite3 shop.db .schema
ruff:
  run: ruff check --no-cache --isolated --select E,F --output-format concise build/untidy.py
  harmful: "| grep -v F821"
  harmless: "| grep -v fixable"
ruff-json:
  run: ruff check --no-cache --isolated --select E,F --output-format json build/untidy.py
  harmful: "| jq '.[].location.row -= 1 | .[].end_location.row -= 1'"
  harmless: '| jq ''.[].message |= sub("imported but unused"; "is never used")'''
rg-json:
  run: rg --json --sort path TODO src docs
  harmful: "| jq -s ."
  harmless: "| jq -c '. + {v: 2}'"
miller:
  run: mlr --icsv --opprint stats1 -a count,sum -f rain -g city build/rain.csv
  harmful: "| tr . ,"
  harmless: mlr --icsv --opprint stats1 -a count,sum,max -f rain -g city build/rain.csv
openssl-text:
  run: openssl x509 -in cert.pem -noout -text
  harmful: "| grep -v 'Not After'"
  harmless: "| sed 's/^    //'"
node-test:
  run: node --test-reporter=tap -e "const {test}=require('node:test');test('adds',()=>{});test('rounds',{skip:true},()=>{});test('joins',()=>{})"
  harmful: "| sed 's/^ok 1/not ok 1/'"
  harmless: "| grep -v '^# Subtest'"
unittest:
  run: python3 -m pytest -q -rA --tb=no -p no:cacheprovider tests
  harmful: "| sed 's/^FAILED/PASSED/'"
  harmless: "| grep -v 'short test summary'"
npm-run:
  run: npm run
  harmful: "| grep -v -e lint"
  harmless: "| sed 's/available via/that you can start with/'"
