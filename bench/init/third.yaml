git-numstat:
  run: git diff --numstat v0.9.0 HEAD
  harmful: "| awk -F'\\t' -v OFS='\\t' '{print $1+$2, $3}'"
  harmless: "| sed '$a 4\\t0\\tzeta.txt'"
git-subjects:
  run: git log --format=%s
  harmful: "| sed 2d"
  harmless: "| sed 's/Start the project/Begin the project/'"
git-fuller:
  run: git log -2 --format=fuller
  harmful: "| sed -E 's/ <[^>]+>//'"
  harmless: "| sed 's/^    //' | grep ."
git-status-v2:
  run: git status --porcelain=v2 --branch
  harmful: "| grep -v branch.head"
  harmless: "| sed '2a # stash 0'"
git-describe:
  run: git describe --tags
  harmful: git describe --tags --abbrev=0
  harmless: git describe --tags --abbrev=9
git-graph:
  run: git log --graph --oneline --decorate --all
  harmful: git log --graph --oneline --no-decorate --all
  harmless: git log --oneline --decorate --all
git-show-stat:
  run: git show --stat --format=short HEAD~1
  harmful: "| grep -v load.py"
  harmless: "| sed -E 's/ +[|] +/ | /; s/ [+]+$//'"
git-error:
  run: git checkout nowhere 2>&1
  harmful: '| sed "s/ ''nowhere''//"'
  harmless: "| sed 's/did not match any file(s) known to git/matches no tracked file/'"
git-clean:
  run: git clean -n
  harmful: "| sed -E 's/notes.txt/1 more file/'"
  harmless: "| sed 's/Would remove/Will delete/'"
ls-recursive:
  run: ls -R src docs
  harmful: "| grep -v :$"
  harmless: "| grep ."
ls-classify:
  run: ls -F src
  harmful: ls src
  harmless: "| sed '$a util.c'"
du-sorted:
  run: du -b src/main.c src/load.py docs/guide.md docs/numbers.txt | sort -rn
  harmful: "| sort -k2"
  harmless: "| sed '$a 1\\tempty.txt'"
df-types:
  run: df --output=source,fstype,size,target /usr
  harmful: df --output=source,size,target /usr
  harmless: df --output=source,fstype,size,target,itotal /usr
uname:
  run: uname -srm
  harmful: uname -sm
  harmless: uname -srmo
os-release:
  run: cat /etc/os-release
  harmful: '| tr -d ''"'''
  harmless: "| sed '$a VARIANT_ID=server'"
ldd:
  run: ldd /usr/bin/grep
  harmful: "| grep -v pcre"
  harmless: "| sed 's/^\\t/  /'"
size:
  run: size main.o
  harmful: size -x main.o
  harmless: "| sed 's/^ *//; s/\\t */\\t/g'"
objdump:
  run: objdump -h main.o
  harmful: "| grep -v ALLOC"
  harmless: "| grep ."
gzip-list:
  run: gzip -l all.tgz
  harmful: "| sed 1d"
  harmless: "| sed -E 's/^ +//; s/   +/  /g'"
zipinfo:
  run: zipinfo -1 all.zip
  harmful: "| sed 's#/#\\\\#g'"
  harmless: "| sed '$a docs/zeta.md'"
dpkg-query:
  run: dpkg-query -W -f '${Package} ${Version} ${Architecture}\n' bash grep sed tar
  harmful: "| sed -E 's/-[^ -]+ / /'"
  harmless: "| column -t"
dpkg-files:
  run: dpkg -L hostname
  harmful: "| head -10; echo ..."
  harmless: "| sed '$a /usr/share/zz'"
apt-policy:
  run: apt-cache show --no-all-versions sed | head -9
  harmful: "| sed -E 's/ \\(>= [^)]*\\)//g'"
  harmless: "| sed '1a Origin: Debian'"
pip-json:
  run: pip list --disable-pip-version-check --format json | jq -c '.[:6]'
  harmful: "| jq -c 'map({(.name): .version}) | add'"
  harmless: "| jq -c 'map({version, name, editable: false})'"
pip-freeze:
  run: pip freeze --disable-pip-version-check | head -8
  harmful: "| sed 's/==/ /'"
  harmless: "| sed '$a zope==5.0.1'"
python-help:
  run: python3 -m json.tool --help
  harmful: "| sed 's/--sort-keys/--sorted/'"
  harmless: COLUMNS=200 python3 -m json.tool --help
npm-pack:
  run: npm pack --dry-run --json --ignore-scripts --cache "$TMPDIR"/bench-init-npm | jq '.[0] | del(.shasum, .integrity, .size) | .files |= .[:4]'
  harmful: "| jq '.files |= map(.path)'"
  harmless: "| jq -c ."
node-versions:
  run: node -p 'process.release'
  harmful: "| grep -v headersUrl"
  harmless: '| tr "''" ''"'''
biome:
  run: biome lint --reporter=github --vcs-enabled=false src/lib/math.ts 2>/dev/null
  harmful: "| sed -E 's/,line=[0-9]+,endLine=[0-9]+//'"
  harmless: "| sed 's/This is an unexpected use of the debugger statement/Unexpected debugger statement/'"
pytest-junit:
  run: pytest -q -p no:cacheprovider --tb=no --junitxml="$TMPDIR"/bench-init.xml tests >/dev/null; cat "$TMPDIR"/bench-init.xml
  harmful: "| sed -E 's#<failure[^>]*>##; s#</failure>##'"
  harmless: "| sed 's#><#>\\n<#g'"
cargo-tree:
  run: cargo tree --offline --manifest-path crate/Cargo.toml --all-features -f '{p} {f}'
  harmful: "| sed 's/,quiet//'"
  harmless: "| sed 's/fast,quiet/fast, quiet/'"
rustc-version:
  run: rustc -vV
  harmful: "| grep -v ^host"
  harmless: "| sed '$a channel: stable'"
javac:
  run: javac -Xlint:all -d "$TMPDIR"/bench-init-classes build/Kiln.java src/main.c 2>&1
  harmful: "| sed 's/^error: //' | sed 1d"
  harmless: "| sed 's/for a list of possible options/to see every option/'"
make-error:
  run: make missing 2>&1
  harmful: "| sed 's/No rule.*/Failed./'"
  harmless: "| sed 's/No rule to make target/Unknown target/; s/  Stop.//'"
sqlite-markdown:
  run: sqlite3 -markdown shop.db 'select * from stock'
  harmful: sqlite3 -markdown shop.db 'select * from stock limit 3'
  harmless: "| sed -E 's/ +/ /g; s/-{3,}/---/g'"
sqlite-plan:
  run: sqlite3 shop.db 'explain query plan select state, count(*) from stock where id > 1 group by 1 order by 2'
  harmful: "| grep -v 'GROUP BY'"
  harmless: "| sed 's/^[|`]--/- /'"
openssl-fingerprint:
  run: openssl x509 -in cert.pem -noout -fingerprint -sha256
  harmful: "| tr -d :"
  harmless: "| sed '$a Trusted=no'"
rg-heading:
  run: rg -n --sort path 'TODO|return' src docs
  harmful: "| cut -c1-24"
  harmless: rg -n --heading --sort path 'TODO|return' src docs
kubectl-version:
  run: kubectl version --client -o json
  harmful: "| jq '.clientVersion.major |= tonumber'"
  harmless: '| jq ''.clientVersion.gitTreeState = "dirty"'''
terraform-help:
  run: terraform fmt -help
  harmful: "| grep -v -e '^  -check'"
  harmless: "| sed 's/Display diffs of formatting changes/Show what would change/'"
