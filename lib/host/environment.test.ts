import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { newHome } from "@/test/home";
import { parseEnvironment, readEnvironment } from "./environment";
import { publicUrlOf } from "./settings";

test("an empty variable takes its default", () => {
  expect(parseEnvironment({ PORT: "", HOST: "" })).toMatchObject({ PORT: 3000, HOST: "127.0.0.1" });
});

test("a .env saved on Windows is read, and the environment wins over it", () => {
  const folder = newHome();
  const lines = ["\uFEFFPORT=4100", "", "# where it lives", 'SLUICE_HOME="~/my sluice"', "HOST=0.0.0.0", ""];
  writeFileSync(path.join(folder, ".env"), lines.join("\r\n"));
  vi.stubEnv("PORT", undefined).stubEnv("SLUICE_HOME", undefined).stubEnv("HOST", "::1");
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
  });

  expect(readEnvironment()).toMatchObject({ PORT: 4100, HOST: "::1", SLUICE_HOME: path.join(homedir(), "my sluice") });
});

test.each([
  ["PORT", "70000"],
  ["HOST", "http://localhost"],
  ["SLUICE_URL", "sluice.example.com"],
  ["SLUICE_URL", "https://example.com/sluice"],
  ["SLUICE_OWNER_EMAIL", "owner"],
  ["SLUICE_OIDC_ISSUER", "login.example.com"],
  ["SLUICE_OIDC_DOMAINS", "*.example.com"],
  ["SLUICE_OIDC_DOMAINS", " , "],
  ["SMTP_URL", "mail.example.com:587"],
  ["SLUICE_LOG_LEVEL", "loud"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => parseEnvironment({ [name]: value })).toThrow(`${name} must`);
});

test("single sign-on that is half set up names each setting that is missing", () => {
  const half = { SLUICE_OIDC_ISSUER: "https://login.example.com", SLUICE_OIDC_CLIENT_ID: "sluice" };
  expect(() => parseEnvironment(half)).toThrow(
    /:\n {2}SLUICE_OIDC_CLIENT_SECRET must.*\n {2}SLUICE_OIDC_DOMAINS must.*$/,
  );
});

test.each([
  [{}, "http://127.0.0.1:3000"],
  [{ HOST: "0.0.0.0", PORT: "80" }, "http://localhost"],
  [{ HOST: "::1" }, "http://[::1]:3000"],
  [{ SLUICE_URL: "https://Sluice.example.com/" }, "https://sluice.example.com"],
])("with %j, links point at %s", (variables, url) => {
  expect(publicUrlOf(parseEnvironment(variables))).toBe(url);
});

test("a retention of any length gives a valid date", () => {
  expect(parseEnvironment({ SLUICE_RETENTION_DAYS: "1e9" }).SLUICE_RETENTION_DAYS).toBe(365_000);
});
