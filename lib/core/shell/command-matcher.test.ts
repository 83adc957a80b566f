import { expect, test } from "vitest";
import { matchesCommand } from "./command-matcher";

test.each([
  ["rm -rf", "/bin/rm -v -f -R build"],
  ["rm --recursive --force", "rm build -fr"],
  ["rm -rf /*", "sudo rm -rf /var/lib"],
  ["git push --force", "git -c a=b -C repo push -uf origin"],
  ["git push --force", "git push origin +main"],
  ["git push origin main", "git push -u origin main"],
  ["npm publish", "npm test && npm publish --tag next"],
  ["mkfs*", "mkfs.ext4 disk.img"],
  ["find -delete", "find . -name '*.o' -delete"],
  ["kubectl --context=prod*", "kubectl get pods --context production"],
  ["sudo", "ls | sudo tee out"],
  ["sudo rm", "sudo rm x"],
])("`%s` matches `%s`", (pattern, text) => {
  expect(matchesCommand([pattern], text)).toBe(true);
});

test.each([
  ["rm -rf", "rm -r build; ls -f"],
  ["rm -rf", "rm -- -rf"],
  ["rm -rf", "farm -rf"],
  ["rm -rf /", "rm -rf /tmp/x"],
  ["git push --force", "git push --force-with-lease"],
  ["git push --force", "git checkout -f push"],
  ["git push origin main", "git push main origin"],
  ["find -delete", "find . -depth -ls"],
  ["ls -R", "ls -r"],
  ["a*a", "a"],
])("`%s` doesn't match `%s`", (pattern, text) => {
  expect(matchesCommand([pattern], text)).toBe(false);
});

test("a command that nests too deeply to read counts as a match", () => {
  expect(matchesCommand(["rm -rf"], `${"env ".repeat(100)}ls`)).toBe(true);
});
