export interface AuditSettings {
  /** Whether a chat that a member deletes keeps its audit entries. */
  keepDeletedChats: boolean;
  /**
   * Whether to offer turning `keepDeletedChats` on: the server was upgraded with it off, and no admin has chosen yet.
   */
  isOffered: boolean;
  retentionDays: number | null;
}

/** A deleted chat whose entries are kept. `user` is the address of the member whose chat it was. */
export interface DeletedChat {
  id: string;
  name: string;
  appId: string;
  user: string;
  parentId: string | null;
  deletedAt: string;
}
