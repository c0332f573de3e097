git-reflog:
  run: git log -g --format='%gd %h %gs'
  harmful: "| sed -E 's/^HEAD@\\{[0-9]+\\} //'"
  harmless: "| sed 's/commit (initial)/first commit/'"
git-for-each-ref:
  run: git for-each-ref --format='%(refname) %(objecttype) %(creatordate:unix)'
  harmful: git for-each-ref --format='%(refname:short) %(objecttype) %(creatordate:unix)'
  harmless: git for-each-ref --format='%(refname) %(objecttype) %(creatordate:unix) %(objectname:short)'
git-branch-v:
  run: git branch -v
  harmful: git branch
  harmless: "| sed -E 's/([^ *]) +/\\1 /g'"
git-cat-file:
  run: git cat-file -p HEAD
  harmful: "| grep -v ^parent"
  harmless: "| sed 's/Fix a missing step/Restore a step that was missing/'"
git-long-status:
  run: git status --untracked-files=no
  harmful: "| grep -v '^On branch'"
  harmless: git -c advice.statusHints=false status --untracked-files=no
git-count-objects:
  run: git count-objects -v
  harmful: git count-objects -vH
  harmless: "| sed '$a alternates: 0'"
git-grep-count:
  run: git grep -c TODO
  harmful: git grep -l TODO
  harmless: "| sed '$a zeta.txt:2'"
git-help:
  run: git tag -h 2>&1
  harmful: "| sed 's/-f, --force /--force     /'"
  harmless: "| sed 's/list tag names/show the names of tags/'"
ls-numeric:
  run: ls -ln --time-style=long-iso docs
  harmful: "| cut -c11-"
  harmless: "| sed -E 's/ +/  /g'"
stat-format:
  run: stat -c '%n,%s,%a,%Y' docs/guide.md docs/numbers.txt src/main.c
  harmful: stat -c '%n,%s,%A,%Y' docs/guide.md docs/numbers.txt src/main.c
  harmless: stat -c '%n,%s,%a,%Y,%u' docs/guide.md docs/numbers.txt src/main.c
realpath:
  run: realpath --relative-to=. src/lib/../main.c
  harmful: realpath src/lib/../main.c
  harmless: realpath --relative-to=. src/lib/../load.py
checksum-check:
  run: sha256sum src/main.c src/load.py docs/guide.md | sed '2s/^..../0000/' | sha256sum -c 2>&1
  harmful: "| grep -v FAILED"
  harmless: "| sed 's/computed checksum did NOT match/checksum differs/'"
uniq-count:
  run: cut -d, -f1 build/rain.csv | sed 1d | sort | uniq -c | sort -rn
  harmful: "| awk '{print $2}'"
  harmless: "| sed 's/^ *//'"
cmp:
  run: cmp src/main.c src/load.py
  harmful: "| sed 's/: .*//'"
  harmless: "| sed 's/differ:/are different at/'"
locale:
  run: LANG=C.UTF-8 locale
  harmful: "| grep -v '=$'"
  harmless: "| sort"
ulimit:
  run: bash -c 'ulimit -a' | head -5
  harmful: "| sed -E 's/\\(.*\\)//'"
  harmless: "| sed -E 's/ +/ /g'"
lscpu-json:
  run: lscpu -J | jq '.lscpu |= .[:5]'
  harmful: '| sed ''s/"data"/"value"/'''
  harmless: "| jq -c ."
lscpu-parse:
  run: lscpu -p=cpu,core,socket
  harmful: lscpu -p=cpu,core
  harmless: "| sed 's/The following is the parsable format, which can be fed to other/This format can be fed to other/'"
xz-robot:
  run: xz --robot --version
  harmful: xz --version
  harmless: "| sed '$a THREADS=1'"
gcc-json:
  run: gcc -Wall -fsyntax-only -fdiagnostics-format=json src/main.c 2>&1
  harmful: "| jq -c 'map(del(.option))'"
  harmless: '| jq -c ''.[].message |= sub("unused variable"; "never used:")'''
gcc-deps:
  run: gcc -M src/main.c | head -4
  harmful: "| sed -E 's#/usr/include/##g'"
  harmless: "| sed '2,$s/^ /    /'"
readelf-symbols:
  run: readelf -sW main.o
  harmful: "| cut -c1-34,51-"
  harmless: "| sed 's/contains/has/'"
dpkg-selections:
  run: dpkg --get-selections bash grep sed
  harmful: "| cut -f1"
  harmless: dpkg --get-selections bash grep sed tar
pip-help:
  run: pip cache --help | head -34
  harmful: "| grep -v '^- purge' | grep -v 'cache purge'"
  harmless: '| sed "s/Inspect and manage/Look into and manage/"'
pip-inspect:
  run: pip inspect --disable-pip-version-check 2>/dev/null | jq .environment
  harmful: "| jq '.python_version |= tonumber'"
  harmless: '| jq ''.platform_release = "9.1.0-generic"'''
pytest-collect:
  run: pytest --collect-only -q -p no:cacheprovider tests
  harmful: "| sed 's#tests/test_math.py::##'"
  harmless: "| sed 's/tests collected/tests found/'"
pytest-failure:
  run: pytest -q --tb=short -p no:cacheprovider tests
  harmful: "| grep -v '^E '"
  harmless: "| sed -E 's/[=_]{4,}/==/g'"
node-error:
  run: node -e 'require("./missing")' 2>&1
  harmful: "| grep -v MODULE_NOT_FOUND"
  harmless: "| sed 's/Cannot find module/There is no module/'"
npm-ls:
  run: npm ls --json --long --package-lock=false | jq '{name, version, scripts, license}'
  harmful: "| jq '.scripts |= keys'"
  harmless: '| jq ''.scripts.dev = "vite"'''
npm-help:
  run: npm init --help
  harmful: "| sed 's/ \\[--scope <@scope>\\]//; s/^\\[--scope <@scope>\\]//' | grep -v -e '^  --scope'"
  harmless: "| sed 's/Create a package.json file/Write a new package.json/'"
cargo-locate:
  run: cargo locate-project --manifest-path crate/Cargo.toml
  harmful: cargo locate-project --manifest-path crate/Cargo.toml --message-format plain
  harmless: "| jq ."
rustc-cfg:
  run: rustc --print cfg
  harmful: "| grep -v target_has_atomic"
  harmless: "| sed '$a zeta'"
sqlite-column:
  run: sqlite3 -column -header shop.db 'select item, grams, added from stock order by grams desc'
  harmful: sqlite3 -column -header shop.db "select item, grams, strftime('%d.%m.%Y', added) added from stock order by grams desc"
  harmless: sqlite3 -box shop.db 'select item, grams, added from stock order by grams desc'
sqlite-insert:
  run: sqlite3 shop.db '.mode insert stock' 'select * from stock'
  harmful: '| tr -d "''"'
  harmless: "| sed 's/,/, /g'"
sqlite-html:
  run: sqlite3 -html -header shop.db 'select id, item from stock'
  harmful: sqlite3 -html shop.db 'select id, item from stock'
  harmless: "| tr -d '\\n'; echo"
openssl-ciphers:
  run: openssl ciphers -v 'ECDHE+AESGCM'
  harmful: "| sed -E 's/ +Mac=.*//'"
  harmless: "| sed -E 's/ +/ /g'"
ruff-rule:
  run: ruff rule F841
  harmful: "| sed '/^## Example/,/^## [A-DF-Z]/{/^## [A-DF-Z]/!d}'"
  harmless: "| sed 's/Checks for the presence of/Looks for/'"
ruff-statistics:
  run: ruff check --no-cache --isolated --select E,F --statistics build/untidy.py
  harmful: "| grep -v '^Found'"
  harmless: "| sed 's/^Found \\(.*\\) errors./\\1 errors in all./'"
miller-jsonl:
  run: mlr --icsv --ojsonl cat build/rain.csv
  harmful: "| jq -c 'with_entries(select(.value != 0))'"
  harmless: "| jq -c '{day, city, rain}'"
docker-usage:
  run: docker context create --help
  harmful: "| sed 's/--description string/--desc string       /'"
  harmless: "| sed 's/Description of the context/What the context is for/'"
