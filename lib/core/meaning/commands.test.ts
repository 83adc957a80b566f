import fc from "fast-check";
import { expect, test } from "vitest";
import { describeMeaning } from "./describe";
import { unknownText } from "./meaning";
import { meaningOfCommand } from "./meaning-of";

const facts = { cwd: "/home/kim/blog", branch: "main" };
const commandsOf = (text) => meaningOfCommand(text, facts).commands.map(({ words }) => words.map((word) => word.text));

test.each([
  ["a 1; b 2 && c || d | e & f", ["a 1", "b 2", "c", "d", "e", "f"]],
  ["(cd x; make) && { a; b; }", ["cd x", "make", "a", "b"]],
  ["if a; then b; else c; fi; for x in 1 2; do d $x; done", ["a", "b", "c", "d 1", "d 2"]],
  ["case $x in y) a;; esac; f() { b; }; ! time c", ["a", "b", "c"]],
  ['echo "$(a 1)" `b` <(c)', ["a 1", "b", "c", "echo ? ? /dev/fd/63"]],
  ["A=1 B=$(b) make >out 2>&1 all <in", ["b", "make all"]],
  [`[[ -n $(a) ]] && echo \${x:-$(b)} $(( $(c) + 1 ))`, ["a", "b", "c", "echo ? ?"]],
  ["a # b; c\nd", ["a", "d"]],
  ["cat <<'END'\nrm -rf $(x)\nEND\nls", ["cat", "ls"]],
  ["cat <<END\nrm -rf $(x)\nEND", ["x", "cat"]],
  ["sudo -Eu root env A=1 nohup a", ["sudo -Eu root env A=1 nohup a", "env A=1 nohup a", "nohup a", "a"]],
  ["sudo -uroot a b", ["sudo -uroot a b", "a b"]],
  ["sudo -Euubuntu a b", ["sudo -Euubuntu a b", "a b"]],
  ["timeout -s KILL 5 a -b", ["timeout -s KILL 5 a -b", "a -b"]],
  ["echo x y | xargs -I {} -n1 a {}", ["echo x y", "xargs -I {} -n1 a {}", "a x y"]],
  ["bash -euo pipefail -c 'a; b'", ["bash -euo pipefail -c a; b", "a", "b"]],
  ["sh -c 'a \"$1\"' _ b", ['sh -c a "$1" _ b', "a b"]],
  ["sh <<END\na\nEND", ["sh", "a"]],
  ["echo a | sh", ["echo a", "sh", "a"]],
  ["echo a > s.sh && bash s.sh", ["echo a", "bash s.sh", "a"]],
  ["eval 'a;' b", ["eval a; b", "a", "b"]],
  ["find /x -exec a {} \\; -execdir b +", ["find /x -exec a {} ; -execdir b +", "a /x/**/*", "b +"]],
  ["command -v rm", ["command -v rm"]],
  ['RUN="a -b"; $RUN c{1,2}', ["a -b c1 c2"]],
  ['f() { a "$1"; }; f b', ["a $1", "f b", "a b"]],
  ["npx -y tool@2 a", ["npx -y tool@2 a", "tool@2 a"]],
  ["uv run --with x python -m a b", ["uv run --with x python -m a b", "python -m a b", "a b"]],
  ["docker compose exec -T -u me db a -b", ["docker compose exec -T -u me db a -b", "a -b"]],
  ["kubectl exec web -n shop -- a -b", ["kubectl exec web -n shop -- a -b", "a -b"]],
  ["ssh -p 22 web1 'a && b'", ["ssh -p 22 web1 a && b", "a", "b"]],
  [`python3 -c "import os; os.system('a -b')"`, ["python3 -c import os; os.system('a -b')", "a -b"]],
  [`node -e "cp.spawnSync('a', ['-b'])"`, ["node -e cp.spawnSync('a', ['-b'])", "a -b"]],
  [`python -c "print('os.system(1)')"`, ["python -c print('os.system(1)')"]],
  ["", []],
])("%j runs %j", (text, commands) => {
  expect(commandsOf(text).map((words) => words.join(" ").replaceAll(unknownText, "?"))).toEqual(commands);
});

test("quotes and escapes are taken off each word", () => {
  expect(commandsOf(String.raw`\r"m" 'a b' c\ d $'\x41' ""`)).toEqual([["rm", "a b", "c d", "A", ""]]);
});

test.each([
  ["psql -c 'select 1;  DROP\nTABLE a -- why'", ["select 1", "DROP TABLE a"]],
  ["mysql -uroot -psecret shop -e \"delete from a where b = 'x;y'\"", ["delete from a where b = 'x;y'"]],
  ["sqlite3 app.db 'drop table a'", ["drop table a"]],
  ["echo 'truncate a' | docker exec -i db psql -U me", ["truncate a"]],
  ["cat > a.sql <<END\ndrop table a;\nEND\npsql -f a.sql", ["drop table a"]],
  ["wrangler d1 execute shop --command='drop table a'", ["drop table a"]],
  [`python -c "db.execute('drop table a')"`, ["drop table a"]],
  [`python -c "run(label='Delete chat'); print('Update it')"; node -e "a.replace('drop table a', '')"`, []],
  ["grep 'drop table' a.sql; git commit -m 'drop table a'", []],
])("%j sends the SQL %j", (text, statements) => {
  expect(meaningOfCommand(text).sql.map((statement) => statement.text)).toEqual(statements);
});

test("a meaning is put into words, with what could not be worked out", () => {
  const meaning = meaningOfCommand('git push -f; echo x >> /etc/hosts; rm -r "$OLD"; ./deploy.sh', facts);
  expect(describeMeaning(meaning)).toEqual([
    ...["runs `git push` with `--force` on `main`", "runs `echo`", "runs `rm` with `--recursive`", "runs `deploy.sh`"],
    ...["writes `/etc/hosts`", "deletes `$OLD` and all that is in it"],
  ]);
  expect(meaning.unknown).toEqual(["the value of `$OLD`", "what `./deploy.sh` does"]);
});

test.each(["echo 'open", "$TOOL x", 'eval "$(a)"', "bash setup.sh", "if a; then cd b; fi", "python app.py"])(
  "%j is not read in silence",
  (text) => expect(meaningOfCommand(text, facts).unknown).not.toEqual([]),
);

test.each([
  ["nested substitutions", `${"a $(".repeat(40)}b${")".repeat(40)}`],
  ["nested subshells", `${"( ".repeat(5000)}b${" )".repeat(5000)}`],
  ["nested wrappers", `${"sudo ".repeat(5000)}b`],
  ["a variable that doubles", `a=xxxx; ${"a=$a$a; ".repeat(60)}`],
  ["a list that doubles", `a=(x x); ${`a=("\${a[@]}" "\${a[@]}"); `.repeat(60)}`],
  ["a script that runs itself", "echo 'sh a; sh a; sh a' > a; sh a"],
])("%s is reported as not read in full", (_, text) => {
  expect(meaningOfCommand(text).isComplete).toBe(false);
});

test.each([
  ["a long loop", `for n in {1..200}; do ${"echo a; ".repeat(50)} done`],
  ["a function that calls itself", "f() { f; f; }; f"],
  ["a script with many braces", `python - <<END\n${"x = {'a': f(1)}\n".repeat(5000)}END`],
])("%s is read in full", (_, text) => {
  expect(meaningOfCommand(text).isComplete).toBe(true);
});

test("broken syntax never throws", () => {
  const words = [
    "eval ",
    "sh -c ",
    "<<",
    "if ",
    "$((",
    "git ",
    "find ",
    "xargs ",
    "node -e ",
    "cd ",
    "for a in ",
    "tar ",
  ];
  const piece = fc.constantFrom(..."a ;|&(){}<>$`'\"\\\n#~*=-,".split(""), ...words);
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => Array.isArray(commandsOf(pieces.join("")))),
    { seed: 1, numRuns: 3000 },
  );
});
