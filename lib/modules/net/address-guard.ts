import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import { SluiceError } from "@/lib/core/errors";
import { fitsWildcard } from "@/lib/core/patterns/wildcard";

/** Where requests may go. A host is a name or an address, with `*` and `:port` if wanted. */
export interface HostPolicy {
  /** Empty for any host. */
  allowed: string[];
  blocked: string[];
  /** Whether to allow a host that has a private address and is not listed exactly in `allowed`. */
  allowsPrivate(url: URL): boolean | Promise<boolean>;
}

/**
 * Whether an address is anything but a public one, including a private IPv4 address that is embedded in an IPv6 one.
 */
export function isPrivate(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() !== "unicast" || (parsed.kind() === "ipv6" && !parsed.match(ipaddr.parseCIDR("2000::/3")));
}

/** The addresses that a request to `url` may connect to. It must use these, as a second look-up could give others. */
export async function guardedAddresses(url: URL, policy: HostPolicy): Promise<LookupAddress[]> {
  const { allowed, blocked, allowsPrivate } = policy;
  const refuse = (why: string) => new SluiceError("forbidden", `${url.host} ${why}`);
  if (blocked.some((host) => covers(host, url))) throw refuse("is blocked by this app.");
  if (allowed.length > 0 && !allowed.some((host) => covers(host, url))) {
    throw refuse(`is not among this app's allowed hosts: ${allowed.join(", ")}.`);
  }

  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ""), { all: true });
  if (!addresses.some(({ address }) => isPrivate(address))) return addresses;
  if (allowed.some((host) => namesOf(url).includes(host.toLowerCase())) || (await allowsPrivate(url))) return addresses;
  throw refuse("is a private address. To reach it, list it among the app's allowed hosts, or set allow_private_hosts.");
}

/** Whether a listed host matches a URL. A domain also matches its subdomains. */
function covers(host: string, url: URL): boolean {
  const written = host.toLowerCase();
  return namesOf(url).some((name) => fitsWildcard(written, name) || name.endsWith(`.${written}`));
}

function namesOf({ hostname, port, protocol }: URL): string[] {
  const name = hostname.replace(/\.+$/, "");
  return [name, name.replace(/^\[|\]$/g, ""), `${name}:${port || (protocol === "https:" ? 443 : 80)}`];
}
