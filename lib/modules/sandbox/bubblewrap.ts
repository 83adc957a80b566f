import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { isWithin } from "@/lib/core/meaning/paths";
import { shared } from "@/lib/host/shared";
import { ownFiles } from "./own-files";
import { systemFolders, toolchains } from "./toolchains";

/** What a sandboxed program may reach, beyond the system's programs. */
export interface SandboxAccess {
  /** Real paths of folders: the working directory, and any more that the app allows. */
  roots: string[];
  readonly?: boolean;
  network?: boolean;
  /** Names of the server's variables to pass on. */
  variables?: string[];
}

/** The parts of /etc that programs need to start, name users and hosts, and trust certificates. */
const neededSettings =
  /^(alternatives|ld\.so\..*|ld-musl.*|passwd|group|nsswitch\.conf|hosts|resolv\.conf|localtime|os-release|services|protocols|mime\.types|fonts|java.*|maven|php|R)$/;
const certificates = [
  "ssl/certs",
  "ssl/cert.pem",
  "ssl/openssl.cnf",
  "ca-certificates",
  "pki/ca-trust",
  "pki/tls/certs",
];

interface Mount {
  at: string;
  options: string[];
}

export function bubblewrapOptions(access: SandboxAccess, extraFiles: Record<string, string> = {}): string[] {
  const isInRoots = (file: string) => access.roots.some((root) => isWithin(root, file));
  const shown = [...systemPaths(), ...toolchains().paths].filter((file) => !isInRoots(file));
  const bindRoot = (at: string) => ({ at, options: [access.readonly ? "--ro-bind" : "--bind", at, at] });

  const mounts: Mount[] = [
    { at: "/proc", options: ["--proc", "/proc"] },
    { at: "/dev", options: ["--dev", "/dev"] },
    { at: "/tmp", options: ["--tmpfs", "/tmp"] },
    ...shown.map((at) => ({ at, options: ["--ro-bind-try", at, at] })),
    ...Object.entries(extraFiles).map(([at, source]) => ({ at, options: ["--ro-bind", source, at] })),
    ...access.roots.map(bindRoot),
  ];
  for (const own of ownFiles()) {
    if (!isInRoots(own) && !shown.some((folder) => isWithin(folder, own))) continue;
    // A mount point can't be renamed, so no command can move a hidden file to where the next command could read it.
    mounts.push(...ancestorsOf(own).filter(isInRoots).map(bindRoot));
    mounts.push({ at: own, options: statSync(own).isDirectory() ? ["--tmpfs", own] : ["--ro-bind", "/dev/null", own] });
  }

  return [
    ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"],
    ...(access.network ? ["--share-net"] : []),
    // A folder is mounted before anything inside it.
    ...mounts.sort((a, b) => a.at.length - b.at.length).flatMap((mount) => mount.options),
    // The root is made read-only, or a write outside the allowed folders would seem to work and then be lost.
    ...["--remount-ro", "/"],
  ];
}

function systemPaths(): string[] {
  return shared("sandboxSystemPaths", () => {
    const settings = [...readdirSync("/etc").filter((name) => neededSettings.test(name)), ...certificates];
    return [...systemFolders, ...settings.map((name) => path.join("/etc", name))].filter((file) => existsSync(file));
  });
}

function ancestorsOf(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [] : [parent, ...ancestorsOf(parent)];
}
