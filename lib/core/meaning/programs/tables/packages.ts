import { literal } from "@/lib/core/meaning/meaning";
import { joinWords, scopeOfRunner } from "@/lib/core/meaning/programs/invocation";
import type { Program, ProgramTable } from "@/lib/core/meaning/programs/program";
import { followCode, interpret, nodeOptions } from "./interpreters";

const runner = (options = ""): Program => ({ options, wraps: {} });

const npx = runner("-p --package=, -c --call=script, -y --yes, --registry=, -w --workspace=");
const nodeInstallOptions = `-g --global, -D --dev --save-dev, -P --save-prod, -O --save-optional, -E --exact --save-exact,
  --registry=, --tag=, --loglevel=, --cache=, --omit=, --include=, --only=, --network-timeout=, --network-concurrency=,
  --reporter=, --store-dir=, --cache-folder=, --modules-folder=, --install-strategy=, --before=, --userconfig=, --mode=`;

const pipInstall: Program = {
  options: `-r --requirements --requirement=read, -c --constraint=read, -e --editable=, -U --upgrade, -i --index-url=,
    --extra-index-url=, -f --find-links=, -t --target=write, --prefix=, --python=, -p=, --trusted-host=, --timeout=,
    --retries=, --cache-dir=, --only-binary=, --no-binary=, --upgrade-strategy=, --progress-bar=, --group=, --extra=`,
};
const pipCommands = { install: pipInstall, "uninstall remove": {} };
const uvRun = runner(
  `-w --with=, --from=, -p --python=, --package=, --extra=, --group=, --env-file=, --with-requirements=`,
);

/**
 * For package managers that run an unknown subcommand as a project's script or program: `pnpm prisma migrate reset`.
 */
function orProjectProgram(entry: Program, ownCommands: string): Program {
  const own = Object.fromEntries(ownCommands.split(" ").map((name) => [name, {}]));
  return { ...entry, wraps: {}, subcommands: { ...own, ...entry.subcommands } };
}

/** `yarn workspace NAME add x` is `yarn add x` in that workspace. */
const yarnWorkspace: Program = {
  wraps: { after: 1 },
  follow: (invocation) => invocation.run([literal("yarn"), ...invocation.rest], { scope: scopeOfRunner(invocation) }),
};

/** Package managers, and the runners that come with them. */
export const packages: ProgramTable = {
  "npx pnpx bunx": npx,
  npm: {
    options: `${nodeInstallOptions}, -w --workspace=, -C --prefix=cwd, -f --force`,
    subcommands: {
      "install i in add isntall": {},
      "ci clean-install": {},
      "uninstall un remove rm r": {},
      "update up upgrade": {},
      "run run-script": {},
      "test t": {},
      "exec x": npx,
    },
  },
  pnpm: orProjectProgram(
    {
      options: `${nodeInstallOptions}, -F --filter=, -C --dir=cwd, -w --workspace-root, -r --recursive`,
      subcommands: { "install i": {}, "remove rm un uninstall": {}, "update up upgrade": {}, exec: npx, dlx: npx },
    },
    "add run test build publish list ls why outdated audit store create link prune dedupe view info config",
  ),
  yarn: orProjectProgram(
    {
      options: `${nodeInstallOptions}, --cwd=cwd`,
      subcommands: { add: {}, "remove rm": {}, exec: npx, dlx: npx, run: npx, workspace: yarnWorkspace },
    },
    "install global upgrade up test build publish list why outdated audit create link info config cache",
  ),
  bun: {
    options: `${nodeOptions}, -g --global, -d -D --dev, --filter=, --cwd=cwd`,
    stopsAtOperand: true,
    follow: interpret,
    subcommands: { "install i": {}, "add a": {}, "remove rm": {}, update: {}, test: {}, publish: {}, x: npx, run: npx },
  },
  deno: { subcommands: { eval: { follow: (invocation) => followCode(invocation, joinWords(invocation.operands)) } } },
  pip: { options: "--python=", subcommands: pipCommands },
  pipx: { subcommands: { run: runner("--spec=, --python=") } },
  uvx: uvRun,
  uv: {
    options: "--directory=cwd, --project=",
    subcommands: {
      run: uvRun,
      add: pipInstall,
      pip: { subcommands: pipCommands },
      tool: { subcommands: { run: uvRun } },
    },
  },
  "poetry pdm hatch rye pixi": {
    options: "-C --directory=cwd, -G --group=, --with=, --without=, --only=, -E --extras=",
    subcommands: { run: runner() },
  },
  pipenv: { subcommands: { run: runner(), install: pipInstall } },
  "conda mamba micromamba": {
    options: "-n --name=, -p --prefix=, -c --channel=, -f --file=read, -d --dry-run",
    subcommands: { run: runner(), "remove uninstall": {} },
  },
  "bundle bundler": {
    options: "-j --jobs=, --path=, --without=",
    subcommands: { "exec e": runner(), "install i": {} },
  },
  gem: { options: "-v --version=", subcommands: { "install i": {} } },
  composer: { options: "-d --working-dir=cwd", subcommands: { "require r req": {}, "install i": {}, exec: runner() } },
  cargo: { options: "-p --package=, -F --features=, --manifest-path=, --path=, --target=, --bin=, -n --dry-run" },
  go: { singleDash: true, options: "-C=cwd, -o=write, -tags=, -ldflags=, -run=, -n --dry-run" },
  "apt apt-get aptitude": {
    options: "-s --simulate --just-print --no-act --dry-run, -y --assume-yes --yes, -f --fix-broken, -o --option=, -t=",
  },
  "dnf yum microdnf zypper": {
    options: "--assumeno --dry-run, -y --assumeyes --yes",
    subcommands: { "install in": {} },
  },
  apk: { options: "-s --simulate --dry-run, -t --virtual=, -X --repository=" },
  "pacman yay paru": {
    options: "-S --sync, -R --remove, -U --upgrade, -s --search, -i --info, -p --print --dry-run, -y --refresh",
  },
  brew: { options: "-n --dry-run", subcommands: { "uninstall rm remove": {} } },
  corepack: runner(),
  rustup: { subcommands: { run: { wraps: { after: 1 } } } },
  mise: { subcommands: { "exec x": runner() } },
  "make gmake": {
    options: "-n --just-print --recon --dry-run, -C --directory=cwd, -f --makefile --file=read",
    follow: ({ scope }) => scope.collector.addUnknown("what the Makefile runs"),
  },
  "java gcc clang ffmpeg": {
    singleDash: true,
    follow: ({ scope, command }) => scope.collector.addUnknown(`what \`${command.program}\` does`),
  },
};
