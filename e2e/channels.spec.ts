import { expect, test } from "@playwright/test";
import { server, signIn } from "../test/browser";

const inbound = "/api/v1/apps/relay/inbound";

/** The pager posts to another of the app's own providers, which takes only the key `right`. */
const relay = (key: string) => `
app: { app_id: relay, name: Relay }
agents: [{ id: main, brain: { provider: demo } }]
runtime:
  default_channel: pager
  hooks: [{ id: page, on: activation, action: { type: notify, title: Order, message: "{{tool.params.message}}" } }]
tools:
  modules:
    channels:
      providers:
        orders: { adapter: webhook, config: { api_key: right }, activation: { filter: [{ field: event.payload.total, gt: 0 }] } }
        pager: { adapter: webhook, config: { url: "${server.url}${inbound}/orders", headers: { X-API-Key: ${key} } } }
`;

test("the Channels tab has a provider's address, and a failed message that can be sent again", async ({ page }) => {
  await server.api("PUT", "/api/v1/apps/relay", relay("wrong"));
  await server.api("POST", `${inbound}/orders`, { total: 3, text: "<b>Three hinges</b>" }, { "X-API-Key": "right" });
  await signIn(page);
  await page.goto("/apps/relay/channels");

  await expect(page.getByText(`${server.url}${inbound}/orders`, { exact: true })).toBeVisible();
  await expect(page.getByText("X-API-Key", { exact: true })).toBeVisible();
  await expect(page.getByRole("list", { name: "Incoming events" }).getByRole("link")).toContainText("Three hinges");
  const message = page.getByRole("listitem").filter({ hasText: "Order: <b>Three hinges</b>" });
  await expect(message).toContainText("status 401");

  await server.api("PUT", "/api/v1/apps/relay", relay("right"));
  await message.getByRole("button", { name: "Send again" }).click();
  await expect(page.getByRole("img", { name: "Succeeded" })).toBeVisible();
  await page.getByRole("link", { name: "Open chat" }).click();
  await expect(page.getByText("channels.receive").first()).toBeVisible();
});
