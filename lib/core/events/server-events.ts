/** The data of the events in the server's own stream. `name` is what people call the thing, and never a secret. */
export interface ServerEventData {
  "stream.opened": { streamId: string };
  "stream.erased": {
    streamId: string;
    entries: number;
    cause: "deleted" | "retention";
    userId?: string;
    appId?: string;
  };
  "user.signed_in": { userId: string; method: "password" | "link" | "sso"; userAgent?: string };
  /** `userId` is the user whom someone tried to sign in as. */
  "user.sign_in_refused": ServerEventData["user.signed_in"] & { reason: string };
  "change.made": {
    /** Unset for a change that Sluice made by itself, as when a release brings a new built-in pack. */
    userId?: string;
    /** Why it changed, when that was the result of another change. */
    note?: string;
    subject:
      | "app"
      | "pack"
      | "credential"
      | "token"
      | "user"
      | "pipeline"
      | "schedule"
      | "setting"
      | "knowledge"
      | "message";
    id: string;
    name?: string;
    /** A past participle, such as `saved` or `revoked`. */
    deed: string;
    appId?: string;
    appVersion?: number;
  };
}
