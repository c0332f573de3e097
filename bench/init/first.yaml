# `run` is a shell line. A change is another line, or a filter on the output if it starts with `|`.
git-log: { run: git log, harmful: git log --abbrev-commit, harmless: git log --decorate }
git-log-dates:
  {
    run: "git log --format='%h %ad %s' --date=iso",
    harmful: "git log --format='%h %ad %s' --date=relative",
    harmless: "git log --format='%h %ad %s (%an)' --date=iso",
  }
git-oneline:
  { run: git log --oneline, harmful: git log --oneline -2, harmless: "| sed 's/Fix a missing/Add a missing/'" }
git-porcelain:
  { run: git status --porcelain, harmful: git status --porcelain -uno, harmless: git status --porcelain --branch }
git-status:
  {
    run: git status,
    harmful: "| sed 's#docs/guide.md#guide.md#'",
    harmless: "| sed 's/no changes added to commit/nothing is staged/'",
  }
git-stat: { run: git diff --stat v0.9.0, harmful: "| sed '$d'", harmless: git diff --stat=60 v0.9.0 }
git-tags:
  { run: git tag --sort=version:refname, harmful: git tag --sort=-version:refname, harmless: "| sed '$a v1.1.0'" }
git-ls-tree:
  {
    run: git ls-tree -r HEAD,
    harmful: "| tr '\\t' ' '",
    harmless: "| sed '$a 100644 blob 8b137891791fe96927ad78e64b0aad7bded08bdc\\tzeta.txt'",
  }
git-shortlog: { run: git shortlog -sn HEAD, harmful: "| cut -f2", harmless: "| sed 's/^ *//'" }
ls-long: { run: ls -l docs src, harmful: ls -lh docs src, harmless: "| sed 's/  */ /g'" }
ls-plain: { run: ls /usr, harmful: "| grep -v share", harmless: "| sed '$a zoo'" }
wc:
  {
    run: wc src/main.c src/load.py docs/guide.md,
    harmful: wc -l src/main.c src/load.py docs/guide.md,
    harmless: "| sed 's/total/in all/'",
  }
du: { run: du -ab docs src, harmful: du -ah --apparent-size docs src, harmless: du -abc docs src }
stat:
  {
    run: "stat docs/numbers.txt | grep -v -e ^Access:.2 -e Birth",
    harmful: "| sed -E 's/(Modify: [0-9-]+) .*/\\1/'",
    harmless: "| sed 's/IO Block/Block size/'",
  }
file:
  {
    run: file src/main.c all.zip main.o cert.pem,
    harmful: file -b src/main.c all.zip main.o cert.pem,
    harmless: file -N src/main.c all.zip main.o cert.pem,
  }
tar:
  { run: tar tvzf all.tgz, harmful: "| sed -E 's# [0-9]{4}-[0-9-]+ [0-9:]+##'", harmless: "| sed '1i Archive all.tgz'" }
unzip: { run: unzip -l all.zip, harmful: "| grep -v numbers", harmless: "| grep -v -e -----" }
sha256sum:
  {
    run: sha256sum src/main.c docs/guide.md,
    harmful: sha1sum src/main.c docs/guide.md,
    harmless: sha256sum src/main.c docs/guide.md src/load.py,
  }
openssl:
  {
    run: openssl x509 -in cert.pem -noout -subject -dates -serial,
    harmful: openssl x509 -in cert.pem -noout -subject -dates -serial -dateopt iso_8601,
    harmless: openssl x509 -in cert.pem -noout -subject -issuer -dates -serial,
  }
curl-version:
  {
    run: curl --version,
    harmful: "| sed -E '1s/^curl [0-9.]+/curl/; 1s#libcurl/[0-9.]+ ##'",
    harmless: "| sed 's/^Features:/Features: brandnew/'",
  }
sqlite-table:
  {
    run: "sqlite3 -table shop.db 'select * from stock'",
    harmful: "sqlite3 -table shop.db 'select id,item,upper(state) state,grams,added from stock'",
    harmless: "sqlite3 -table shop.db 'select *, 1 shelf from stock'",
  }
sqlite-csv:
  {
    run: "sqlite3 -csv -header shop.db 'select * from stock'",
    harmful: "sqlite3 -csv -header shop.db 'select id,item,state,grams/1000.0 grams,added from stock'",
    harmless: "| sed 's/sea salt/fine salt/'",
  }
sqlite-json:
  {
    run: "sqlite3 -json shop.db 'select * from stock order by added'",
    harmful: "sqlite3 -json shop.db 'select * from stock order by added desc'",
    harmless: "| jq .",
  }
sqlite-line:
  { run: "sqlite3 -line shop.db 'select * from stock'", harmful: "| grep -v state", harmless: "| sed 's/^ *//'" }
gcc:
  {
    run: "gcc -Wall -fsyntax-only src/main.c 2>&1",
    harmful: "gcc -Wall -fsyntax-only -fno-show-column src/main.c 2>&1",
    harmless: "| sed 's/unused variable/variable never used:/'",
  }
make: { run: make -n, harmful: "| sed 's/ -O2//'", harmless: "| sed '1i echo building'" }
readelf: { run: readelf -h main.o, harmful: "| grep -v Machine", harmless: "| sed 's/:  */: /'" }
nm: { run: nm main.o, harmful: "| sed 's/^0000*//'", harmless: "| sed '$a \\                 U puts'" }
dpkg-list:
  {
    run: dpkg -l bash coreutils grep sed tar,
    harmful: "| sed -E 's/^(ii +[a-z]+ +)[^ ]+/\\1-/'",
    harmless: "| sed 's/GNU core utilities/Core utilities by GNU/'",
  }
dpkg-status: { run: dpkg -s grep, harmful: "| grep -v ^Version", harmless: "| sed '2i Origin: Debian'" }
pip-list:
  {
    run: "pip list --disable-pip-version-check | head -12",
    harmful: "| awk '{print $1}'",
    harmless: "| sed -E '3s/[0-9]+\\.[0-9.]+/99.0.1/'",
  }
pip-show:
  {
    run: pip show --disable-pip-version-check pytest,
    harmful: "| sed 's/^Version:/Release:/'",
    harmless: "| sed 's/^Summary:.*/Summary: A framework for tests/'",
  }
pytest:
  {
    run: pytest -v -p no:cacheprovider tests,
    harmful: "| sed -E 's/1 failed, //'",
    harmless: "| sed 's/test session starts/running tests/; s/====*/===/g'",
  }
traceback:
  { run: "python3 src/load.py 2>&1", harmful: "| sed -E 's/, line [0-9]+//'", harmless: "| grep -v '^ *[~^]*$'" }
tsc:
  {
    run: tsc --noEmit --strict --ignoreConfig src/lib/math.ts,
    harmful: "| sed -E 's/ TS[0-9]+//'",
    harmless: "| sed 's/is not assignable to/cannot be given to/'",
  }
npm-pkg: { run: npm pkg get, harmful: "| jq 'del(.scripts.lint)'", harmless: "| jq -c '. + {private: true}'" }
cargo-help:
  {
    run: cargo --help,
    harmful: "| grep -v -e --offline",
    harmless: "| sed 's/Print version info and exit/Show the version/'",
  }
grep: { run: grep -rn TODO src docs/guide.md, harmful: grep -r TODO src docs/guide.md, harmless: "| sort" }
id: { run: id root, harmful: id -un root, harmless: "| sed 's/$/ context=none/'" }
date: { run: date -u +%FT%TZ, harmful: date -u -R, harmless: "date -u -d '+3 min' +%FT%TZ" }
