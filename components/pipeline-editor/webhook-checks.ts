/** The ways to authenticate the sender of a webhook. */
export const webhookChecks = {
  api_key: { label: "With an API key", description: "The sender puts a key of your choice in a header." },
  signature: { label: "With a signature", description: "The sender signs the body, as GitHub does." },
  none: { label: "With a Sluice token", description: "The sender uses one of your API tokens." },
};
