import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { foldersIn } from "./bundle-cli.js";

test("the folders that are watched for a module's new file include empty ones", () => {
  const root = mkdtempSync(path.join(tmpdir(), "modules-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(path.join(root, "channels/pager"), { recursive: true });
  writeFileSync(path.join(root, "channels/implementation.ts"), "");

  expect(foldersIn(root)).toEqual([root, path.join(root, "channels"), path.join(root, "channels/pager")]);
});
