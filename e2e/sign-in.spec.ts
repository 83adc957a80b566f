import { expect, test } from "@playwright/test";
import { server } from "../test/browser";

test("a visitor is told how to sign in, whichever page they ask for", async ({ page }) => {
  for (const address of ["/", "/apps", "/apps/new", "/settings/tokens", "/no-such-page"]) {
    await page.goto(address);
    await expect(page).toHaveURL(address === "/" ? "/login" : `/login?next=${encodeURIComponent(address)}`);
  }
  await expect(page.getByText("sluice login", { exact: true })).toBeVisible();
});

test("a live view says when the server or the sign-in is gone, and signing in returns to it", async ({ page }) => {
  await page.goto("/audit?live=1");
  await page.goto(await server.loginLink());
  await expect(page).toHaveURL("/audit?live=1");

  await page.route("/api/**", (route) => route.abort());
  await expect(page.getByText("Sluice can't be reached, so this page")).toBeVisible();
  await expect(page.getByText("Not updating")).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByText("Not updating")).toBeHidden();

  await page.context().clearCookies();
  await expect(page.getByText("You are signed out, so this page")).toBeVisible();
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page).toHaveURL("/login?next=%2Faudit%3Flive%3D1");
});

test("a link works once, and signing out ends it", async ({ page }) => {
  const link = await server.loginLink();
  await page.request.head(link);
  await page.goto(link);
  await expect(page.getByRole("link", { name: "Overview" })).toHaveAttribute("aria-current", "page");

  await page.getByRole("button", { name: "owner@localhost" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/login");

  await page.goto(link);
  await expect(page.getByText("That link was used or has expired")).toBeVisible();
  expect((await page.request.get("/api/v1/apps")).status()).toBe(401);
});

test("a link for 127.0.0.1 also works as localhost", async ({ page }) => {
  await page.goto((await server.loginLink()).replace("127.0.0.1", "localhost"));
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByRole("combobox").fill("API tokens");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/localhost:\d+\/settings\/tokens/);

  await page.getByLabel("Token name").fill("From localhost");
  await page.getByRole("button", { name: "Create token" }).click();
  await expect(page.getByText("Copy From localhost now")).toBeVisible();
});
