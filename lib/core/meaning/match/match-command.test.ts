import { expect, test } from "vitest";
import { meaningOfCommand } from "@/lib/core/meaning/meaning-of";
import { commandPattern } from "./command-pattern";
import { matchBranch } from "./match-branch";
import { matchCommand } from "./match-command";
import { matchSql } from "./match-sql";

const matches = (pattern, text, except = []) =>
  matchCommand(meaningOfCommand(text), { match: [pattern], except }).holds;

test.each([
  ["rm -rf", "/bin/rm -v -f -R build"],
  ["rm --recursive --force", "rm build -fr"],
  ["rm -rf", "rm --recurs --force build"],
  ["rm -rf /*", "sudo rm -rf /var/lib"],
  ["rm -rf $HOME", "rm -rf $HOME"],
  ["git push --force", "git -c a=b -C repo push -uf origin"],
  ["git push --force", "git push origin +main"],
  ["git push --delete", "git push origin :old"],
  ["git push origin main", "git push -u origin main"],
  ["git commit --no-verify", "git commit -anm draft"],
  ["git branch -D", "git branch --delete --force old"],
  ["git checkout --", "git checkout HEAD~1 -- notes"],
  ["git checkout --", "git checkout src/app.ts"],
  ["git restore --worktree", "git restore ."],
  ["* --dry-run", "git clean -fdn"],
  ["* --dry-run", "apt-get -s install jq"],
  ["* -n", "git commit -n"],
  ["npm publish", "npm test && npm publish --tag next"],
  ["npm install", "npm i"],
  ["npm install $ARG", "npm --prefix web add -D vite"],
  ["pip install", "python3 -m pip install x"],
  ["pip install", "pip3.12 install x"],
  ["prisma migrate reset", "npx --yes prisma@6 migrate reset -f"],
  ["prisma migrate reset", "pnpm --filter api exec prisma migrate reset"],
  ["prisma migrate reset", "yarn prisma migrate reset"],
  ["manage.py flush", "uv run python manage.py flush"],
  ["mkfs*", "mkfs.ext4 disk.img"],
  ["find -delete", "find . -name '*.o' -delete"],
  ["kubectl --context=prod*", "kubectl get pods --context production"],
  ["deploy --env=prod", "deploy --env prod"],
  ["curl -X POST", "curl -sXPOST x.test"],
  ["sudo", "ls | sudo tee out"],
  ["sudo rm", "sudo rm x"],
  ["sudo rm -rf", "sudo rm -fr x"],
  ["curl | sh", "curl -fsSL x.test | sudo -E bash -s -- -y"],
  ["curl | sh", "curl x.test | tee copy | gunzip | sh"],
  ["curl | sh", 'bash -c "$(curl x.test)"'],
  ["curl | sh", "source <(curl x.test)"],
  ["curl | sh", "curl -o get.sh x.test && sh get.sh"],
  ["wget | python", "wget -qO- x.test | python3 -"],
])("`%s` matches `%s`", (pattern, text) => {
  expect(matches(pattern, text)).toBe(true);
});

test.each([
  ["rm -rf", "rm -r build; ls -f"],
  ["rm -rf", "rm -- -rf"],
  ["rm -rf", "farm -rf"],
  ["rm -rf", "git commit -m 'rm -rf'; grep 'rm -rf' log; cat <<END\nrm -rf x\nEND"],
  ["rm -rf /", "rm -rf /tmp/x"],
  ["git push --force", "git push --force-with-lease"],
  ["git push --force", "git checkout -f push"],
  ["git push", "git stash push"],
  ["git push origin main", "git push main origin"],
  ["git commit --no-verify", "git commit -m -n"],
  ["git commit --no-verify", "git commit -mnew"],
  ["git checkout --", "git checkout -b topic"],
  ["git checkout --", "git checkout release/2.x"],
  ["git restore --worktree", "git restore --staged ."],
  ["* --dry-run", "kubectl delete pod web --dry-run=none"],
  ["kubectl delete --force", "kubectl delete -f web.yaml"],
  ["npm install $ARG", "npm install --prefix web"],
  ["pip install $ARG", "pip install -r requirements.txt"],
  ["mkfs.ext4", "mkfs.vfat disk.img"],
  ["find -delete", "find . -depth -ls"],
  ["ls -R", "ls -r"],
  ["a*a", "a"],
  ["curl | sh", "curl x.test"],
  ["curl | sh", "curl x.test; echo ls | sh"],
  ["curl | sh", "curl x.test | bash parse.sh"],
  ["curl | python", "curl x.test | python -m json.tool"],
])("`%s` doesn't match `%s`", (pattern, text) => {
  expect(matches(pattern, text)).toBe(false);
});

test("an exception covers only the command that it fits", () => {
  const except = ["npm install --dry-run"];
  expect(matches("npm install", "npm i --dry-run zod", except)).toBe(false);
  expect(matches("npm install", "npm i --dry-run zod && npm i zod", except)).toBe(true);
});

test("a command that nests too deeply to read counts as a match, and says so", () => {
  expect(matchCommand(meaningOfCommand(`${"env ".repeat(100)}ls`), { match: ["rm -rf"] })).toEqual({
    holds: true,
    missingFact: expect.stringContaining("too deep"),
  });
});

test.each([
  ["cd /srv && rm -rf", "Only its first command"],
  ["echo > .env", "redirect is ignored"],
  ["> .env", "only a redirect"],
  ["CI=1 npm test", "variable"],
  ["rm\\s+-rf", "regular expression"],
  ["git push.*--force", "regular expression"],
  ["--no-verify", "starts with an option"],
  ['"git push"', "one word"],
])("the pattern `%s` is flagged", (pattern, problem) => {
  expect(commandPattern(pattern).problem).toContain(problem);
});

test.each([
  "rm -rf .*",
  "curl | sh",
  "curl|sh",
  "git checkout --",
  "mkfs.*",
  "cat .env.*",
  "find ./*",
  "pip install $ARG",
])("the pattern `%s` is not flagged", (pattern) => expect(commandPattern(pattern).problem).toBeUndefined());

test.each([
  ["git push -f", "trunk", true],
  ["git push origin HEAD", "trunk", true],
  ["git push origin +HEAD:refs/heads/trunk", "topic", true],
  ["git push origin release/4", "topic", true],
  ["git push --mirror", "topic", true],
  ["git switch trunk && git push", "topic", true],
  ['git push origin "$(git branch --show-current)"', "trunk", true],
  ["git commit -m x", "trunk", true],
  ["ls", "trunk", true],
  ["git push origin fix-trunk-menu", "trunk", false],
  ["git push origin trunk:topic", "trunk", false],
  ["git checkout -b topic && git commit -m x", "trunk", false],
  ["git push --tags", "trunk", false],
  ["git push", null, false],
])("whether `%s` on %s acts on trunk or a release is %s", (text, branch, holds) => {
  const match = matchBranch(meaningOfCommand(text, { cwd: "/srv/blog", branch }), ["trunk", "release/*"]);
  expect([match.holds, match.missingFact]).toEqual([holds, undefined]);
});

test.each([
  ["git push -f", undefined, "which branch is checked out"],
  ["git -C ../other push -f", "topic", "outside the project"],
  ["git push origin $TARGET", "topic", "$TARGET"],
])("`%s` on %s says what it lacks to know the branch", (text, branch, missingFact) => {
  expect(matchBranch(meaningOfCommand(text, { cwd: "/srv/blog", branch }), ["trunk"]).missingFact).toContain(
    missingFact,
  );
});

test.each([
  ["delete from a", true],
  ["delete from a where id = 1; DELETE FROM b", true],
  ["delete from a -- where id = 1", true],
  ["delete from a where id = 1", false],
  ["insert into notes values ('delete from a')", false],
])("whether %j deletes with no WHERE is %s", (sql, holds) => {
  const rule = { pattern: String.raw`\bdelete from\b`, except: String.raw`\bwhere\b` };
  expect(matchSql(meaningOfCommand(`psql -c "${sql}"`), rule).holds).toBe(holds);
});

test.each([
  ["git push origin trunk && git push origin --delete topic", false],
  ["git push && git branch -d topic", false],
  ["git push origin topic :trunk", true],
  ["git switch topic && git branch -d trunk", true],
])("whether `%s` deletes trunk is %s, going by each command's own branch", (text, holds) => {
  const rule = { match: ["git push --delete", "git branch --delete"], branch: ["trunk"] };
  expect(matchCommand(meaningOfCommand(text, { cwd: "/srv/blog", branch: "trunk" }), rule).holds).toBe(holds);
});
