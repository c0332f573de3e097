# Builds, in the current folder, the files that the cases' programs read.
set -e
export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_EMAIL=dev@example.com GIT_COMMITTER_EMAIL=dev@example.com GIT_COMMITTER_NAME=Dev
mkdir -p src/lib docs tests
git init -q --initial-branch=main
commit() {
  git add -A
  GIT_AUTHOR_NAME=$1 GIT_AUTHOR_DATE="2021-0$2-1$2T10:0$2:00Z" GIT_COMMITTER_DATE="2021-0$2-1$2T10:0$2:00Z" git commit -qm "$3"
}
printf '#include <stdio.h>\nint add(int a, int b) { int spare; return a + b; }\nint main(void) { printf("%%s\\n", add(1, 2)); }\n' >src/main.c
printf 'all: app\napp: src/main.c\n\tcc -O2 -Wall -o app src/main.c\n\tstrip app\n\tcp app dist/app\n' >Makefile
commit 'First Author' 1 'Start the project'
git tag v0.9.0
printf 'export const total: number = "3";\n// TODO: round it\nexport function half(n) {\n  debugger;\n  return n == 0 ? missing : n / 2;\n}\n' >src/lib/math.ts
printf '# Guide\n\nTODO: write the guide\n\n## Steps\n\n- one\n- two\n' >docs/guide.md
commit 'Second Author' 2 'Add the guide and some arithmetic'
git tag v0.10.0
printf 'def test_adds():\n    assert 1 + 1 == 2\n\ndef test_rounds():\n    assert round(2.5) == 3\n\ndef test_joins():\n    assert "".join("ab") == "ab"\n' >tests/test_math.py
printf 'import json\n\ndef load(text):\n    return json.loads(text)["port"]\n\nload("{}")\n' >src/load.py
printf '{"name":"kiln","version":"1.4.0","license":"MIT","scripts":{"build":"tsc","lint":"biome lint","test":"vitest"}}\n' >package.json
seq 1 3000 >docs/numbers.txt
commit 'First Author' 3 'Test the arithmetic'
git tag v1.0.0
git branch fix/rounding
echo '- three' >>docs/guide.md
commit 'Third Author' 4 'Fix a missing step'
echo '- four' >>docs/guide.md
echo '// TODO: free it' >>src/main.c
echo draft >notes.txt
sqlite3 shop.db "create table stock(id integer primary key, item text, state text, grams integer, added text);
  insert into stock values (1,'rye flour','low',1500,'2021-03-01'),(2,'sea salt','ok',250,'2021-01-15'),
  (3,'yeast','out',40,'2021-02-20'),(4,'brown sugar','ok',12000,'2021-04-02');"
find src docs tests -exec touch -d 2021-05-01T12:00:00Z {} +
tar --sort=name --owner=0 --group=0 -czf all.tgz src docs
zip -qr all.zip src docs
cc -w -c -o main.o src/main.c
openssl req -x509 -newkey ed25519 -nodes -keyout /dev/null -subj /CN=kiln.example.com -days 900 -out cert.pem 2>/dev/null
mkdir -p crate/src build
printf '[package]\nname = "kiln"\nversion = "1.4.0"\nedition = "2021"\n\n[features]\nfast = []\nquiet = []\n' >crate/Cargo.toml
printf 'pub fn half(n: i32) -> i32 {\n    let spare = 1;\n    n / "2"\n}\n' >crate/src/lib.rs
printf 'public class Kiln {\n  public static int heat(int by) { return by; }\n  protected String name;\n}\n' >build/Kiln.java
printf 'import os, sys\ndef f(x):\n    y = 1\n    return z == None\n' >build/untidy.py
printf 'city,rain,day\nOslo,12.5,2021-03-01\nLima,0,2021-03-02\nPune,-1,2021-03-03\nOslo,3.25,2021-03-04\n' >build/rain.csv
printf 'apiVersion: v1\nkind: Config\ncurrent-context: dev\nclusters: [{name: dev, cluster: {server: "https://dev.example.com"}}, {name: live, cluster: {server: "https://live.example.com"}}]\ncontexts: [{name: dev, context: {cluster: dev, user: ada, namespace: shop}}, {name: live, context: {cluster: live, user: bo}}]\n' >build/kube.yaml
printf 'build\ncrate\n' >.git/info/exclude
find build -exec touch -d 2021-05-01T12:00:00Z {} +
