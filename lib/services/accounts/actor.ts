/** The signed-in person, or the owner of the token, on whose behalf a service acts. */
export interface Actor {
  id: string;
  email: string;
  role: "owner" | "admin" | "member";
}
