/**
 * Where `sluice hook` and `sluice mcp` find the server. They read no `.env`: they run in the agent's project, whose
 * files the agent can write.
 * @param {string} path
 */
export function addressOf(path) {
  const base = serverAddress();
  const { SLUICE_TOKEN } = process.env;
  if (!SLUICE_TOKEN) throw setupError("Set SLUICE_TOKEN to a token from the app's Connect tab.");
  return { url: new URL(path, base), headers: { authorization: `Bearer ${SLUICE_TOKEN}` } };
}

/** @param {string} [given] */
export function serverAddress(given = process.env.SLUICE_URL) {
  const base = given || `http://127.0.0.1:${process.env.PORT || 3000}`;
  if (!/^https?:\/\//.test(base) || !URL.canParse(base))
    throw setupError("Set SLUICE_URL to an address such as http://127.0.0.1:3000.");
  return new URL(base);
}

/** @param {string} message */
function setupError(message) {
  return Object.assign(new Error(message), { name: "SetupError" });
}
