import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileGlob } from "@/lib/core/patterns/glob";
import { meaningOfCommand } from "./meaning-of";

const folders = ["home", "project", "project/a", "project/a/b", "project/c d", "other"];

/** Every command names only folders of the scratch tree, and succeeds wherever it starts. */
function commandFrom(choices: number[], root: string): string {
  let cwd = "project";
  let count = 0;
  const pick = (items) => items[(choices.shift() ?? 0) % items.length];
  const quoted = (text) => pick([`'${text}'`, `"${text}"`, text.replaceAll(" ", "\\ ")]);
  const spell = (folder) =>
    pick([
      () => quoted(path.relative(cwd, folder) || "."),
      () => quoted(`${root}/${folder}`),
      () => `~/${quoted(path.relative("home", folder) || ".")}`,
      () => `"$ROOT/${folder}"`,
      () => `"$PWD"/${quoted(path.relative(cwd, folder) || ".")}`,
      () => `\${ROOT}/project/a/../../${quoted(folder)}`,
    ])();
  const fresh = () => `${spell(pick(folders))}/new${count++}`;
  const existing = () => `${spell(pick(folders))}/seed.txt`;
  const elsewhere = (wrap) => {
    const [before, folder] = [cwd, pick(folders)];
    const enter = `cd ${spell(folder)}`;
    cwd = folder;
    const inner = step();
    cwd = before;
    return wrap(`${enter} && ${inner}`);
  };
  const step = () =>
    pick([
      () => `echo x > ${fresh()}`,
      () => `printf x >>${existing()}`,
      () => `echo x | tee -a ${fresh()} ${existing()} >/dev/null`,
      () => `touch ${fresh()}{a,b}`,
      () => `cp ${existing()} ${fresh()}`,
      () => `F=${fresh()}; touch "$F" && mv "$F" "$F.moved"`,
      () => `sed -i.bak s/^/x/ ${spell(pick(folders))}/seed.t*t`,
      () => `for n in 1 2; do touch ${fresh()}$n; done`,
      () => `env A=1 nice touch ${fresh()} 2>&1`,
      () => `echo new${count++} | xargs touch`,
      () => `sh -c 'echo x > "$1"' _ ${fresh()}`,
      () => `cat > ${fresh()} <<END\necho x > unwritten\nEND\n:`,
      () => `echo "touch unwritten > unwritten" | grep -c touch`,
      () => `rm -f ${spell(pick(folders))}/*.old`,
      () => `find ${spell("other")} -name '*.old' -delete`,
      () => elsewhere((inner) => `(${inner})`),
      () => elsewhere((inner) => `: "$(${inner})"`),
      () => {
        const folder = pick(folders);
        const command = `cd ${spell(folder)}`;
        cwd = folder;
        return command;
      },
    ])();
  const steps = Array.from({ length: 5 }, () => step() + pick(["; ", " && ", "\n"]));
  return `ROOT='${root}'; ${steps.join("")}:`;
}

function filesUnder(root: string) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return new Map(
    files.map(({ parentPath, name }) => path.join(parentPath, name)).map((file) => [file, readFileSync(file, "utf8")]),
  );
}

test("the files that real bash changes are the ones that Sluice says", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1000), { minLength: 90, maxLength: 90 }), (choices) => {
      const root = realpathSync(mkdtempSync(path.join(tmpdir(), "sluice-paths-")));
      try {
        for (const folder of folders) mkdirSync(path.join(root, folder), { recursive: true });
        for (const folder of folders)
          for (const name of ["seed.txt", "one.old"]) writeFileSync(path.join(root, folder, name), "a\n");
        const command = commandFrom([...choices], root);
        const facts = { cwd: path.join(root, "project"), home: path.join(root, "home") };

        const before = filesUnder(root);
        const { stderr } = spawnSync("bash", ["-c", command], {
          cwd: facts.cwd,
          env: { PATH: process.env.PATH, HOME: facts.home },
        });
        const after = filesUnder(root);
        const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
          (file) => before.get(file) !== after.get(file),
        );

        const { paths, unknown } = meaningOfCommand(command, facts);
        const said = paths.filter(({ access }) => access !== "read");
        const names = ({ path, isGlob }, file) => (isGlob ? compileGlob(path)(file) : path === file);
        // A file that is moved after it is made, or that an earlier step has deleted, leaves no change to see.
        const leavesNoChange = (use) => changed.includes(`${use.path}.moved`) || use.path.endsWith(".old");
        expect({
          command,
          stderr: String(stderr),
          unknown,
          missed: changed.filter((file) => !said.some((use) => names(use, file))),
          invented: said.filter((use) => !changed.some((file) => names(use, file)) && !leavesNoChange(use)),
        }).toEqual({ command, stderr: "", unknown: [], missed: [], invented: [] });
      } finally {
        rmSync(root, { recursive: true });
      }
    }),
    { seed: 1, numRuns: 120, endOnFailure: true },
  );
});
