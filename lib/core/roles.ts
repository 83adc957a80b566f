/** The roles of users, the most privileged first. */
export const roles = ["owner", "admin", "member"] as const;

export type Role = (typeof roles)[number];

/**
 * Whether `role` is above `other`. Users manage only lower roles, so nobody can take over an equal's account or the
 * owner's.
 */
export function outranks(role: Role, other: Role): boolean {
  return roles.indexOf(role) < roles.indexOf(other);
}
