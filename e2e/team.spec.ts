import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { server } from "../test/browser";

const email = "colleague@example.com";

test("a colleague joins by link, sees a member's pages, changes their password and is removed", async ({
  page,
  browser,
}) => {
  const yaml = readFileSync("examples/shell-audit.yaml", "utf8").replace("app_id: shell-audit", "app_id: for-the-team");
  await server.api("PUT", "/api/v1/apps/for-the-team", yaml);
  await page.goto(await server.loginLink());
  await page.goto("/settings/team");
  await expect(page.getByRole("listitem")).toContainText("owner@localhost");
  await page.getByLabel("Email to invite").fill(email);
  await page.getByRole("button", { name: "Invite", exact: true }).click();

  const theirs = await (await browser.newContext()).newPage();
  await theirs.goto(await page.getByText(/\/join\//).innerText());
  await theirs.getByLabel("New password").fill("the first password");
  await theirs.getByRole("button", { name: "Join" }).click();
  await expect(theirs).toHaveURL("/");

  await theirs.goto("/apps/for-the-team");
  await expect(theirs.getByText("Only an admin can change it.")).toBeVisible();
  await expect(theirs.getByRole("button", { name: "Delete app" })).toHaveCount(0);
  await theirs.goto("/settings/team");
  await expect(theirs.getByText("Nothing is here")).toBeVisible();

  await theirs.goto("/settings/account");
  const tabs = theirs.getByRole("navigation", { name: "Settings" });
  await expect(tabs).not.toContainText(/Team|Default model/);
  await theirs.getByLabel("Current password").fill("the first password");
  await theirs.getByLabel("New password").fill("the second password");
  await theirs.getByRole("button", { name: "Change password" }).click();
  await expect(theirs.getByText("Saved your password")).toBeVisible();

  await theirs.context().clearCookies();
  await theirs.goto("/runs?status=failed");
  await theirs.getByLabel("Email").fill(email);
  await theirs.getByLabel("Password").fill("the second password");
  await theirs.keyboard.press("Enter");
  await expect(theirs.getByRole("button", { name: email })).toBeVisible();
  await expect(theirs).toHaveURL("/runs?status=failed");

  await page.getByRole("button", { name: `Remove ${email}` }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByText(email)).toHaveCount(0);
  await theirs.reload();
  await expect(theirs).toHaveURL("/login?next=%2Fruns%3Fstatus%3Dfailed");
});

test("a page runs no script that is slipped into it, and loads nothing from another origin", async ({ page }) => {
  await page.goto("/login");
  const refused = await page.evaluate(
    (elsewhere) =>
      new Promise((resolve) => {
        const directives: string[] = [];
        addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
          if (directives.push(effectiveDirective) === 2) resolve(directives.sort());
        });
        document.body.insertAdjacentHTML("beforeend", `<img src="${elsewhere}" onerror="document.title = 'ran'">`);
      }),
    `${server.url.replace("127.0.0.1", "localhost")}/icon.svg`,
  );
  expect(refused).toEqual(["img-src", "script-src-attr"]);
});

test("the built server describes its routes", async () => {
  const { paths } = await (await fetch(`${server.url}/api/openapi.json`)).json();
  expect(paths).toHaveProperty(["/api/v1/sessions/{id}/files/{path}", "get"]);
});
