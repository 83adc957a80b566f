import { z } from "zod";
import { newId } from "@/lib/core/ids";

/** Unsaved work that is kept in the browser. Each tab has its own draft of a document. */
export interface Draft<Value> {
  /** Its key in `localStorage`. */
  key: string;
  value: Value;
  /** When it last changed. The first release didn't record this. */
  changedAt?: number;
  /** Whether the tab that wrote it is still open. A tab that crashed still counts as open. */
  isOpen: boolean;
}

export interface DraftKind<Value> {
  /** A unique name for the document and the user who edits it. */
  name: string;
  schema: z.ZodType<Value>;
}

const stampSchema = z.object({ changedAt: z.number().optional(), isOpen: z.boolean().default(false) });

/**
 * The drafts of one page load. `local` is shared by all tabs, and `session` belongs to this tab and outlasts a reload.
 * They are looked up on each use, because a browser that blocks storage throws on any access to them.
 */
export class DraftStorage {
  private readonly pageId = newId("page");
  /** This page's drafts by key, so that moving between pages of Sluice loses nothing even when storage is blocked. */
  private readonly own = new Map<string, object>();
  private readonly unstored = new Set<string>();

  constructor(private readonly browser: () => { local: Storage; session: Storage }) {}

  /**
   * The draft to open the document with: the one that this tab left, or, on the tab's first visit, the latest of a tab
   * that has closed. A draft that `fits` refuses stays among `others`.
   */
  resume<Value extends object>(kind: DraftKind<Value>, fits: (value: Value) => boolean): Value | undefined {
    const key = this.keyOf(kind);
    const own = kind.schema.safeParse(this.own.get(key)).data;
    if (own && fits(own)) return own;
    if (own) this.setAside(kind);

    const keyBeforeReload = this.attempt(({ session }) => session.getItem(kind.name));
    this.attempt(({ session }) => session.setItem(kind.name, key));
    const draft = this.others(kind).find(
      (each) => fits(each.value) && (keyBeforeReload ? each.key === keyBeforeReload : !each.isOpen),
    );
    if (draft) this.take(kind, draft);
    return draft?.value;
  }

  /** Stores this tab's draft, or with no value removes it. */
  keep<Value extends object>(kind: DraftKind<Value>, value: Value | undefined): void {
    const key = this.keyOf(kind);
    if (value) {
      this.own.set(key, { ...value, changedAt: Date.now() });
      this.store(key, { isOpen: true });
    } else {
      this.own.delete(key);
      this.unstored.delete(key);
      this.remove(key);
    }
  }

  /** The drafts that other tabs have of the document, latest first. */
  others<Value>(kind: DraftKind<Value>): Draft<Value>[] {
    const keys = this.attempt(({ local }) => Array.from({ length: local.length }, (_, at) => local.key(at) ?? ""));
    return (keys ?? [])
      .filter((key) => key !== this.keyOf(kind) && (key === kind.name || key.startsWith(`${kind.name}#`)))
      .flatMap((key) => {
        const stored = this.attempt(({ local }): unknown => JSON.parse(local.getItem(key) ?? "null"));
        const [value, stamp] = [kind.schema.safeParse(stored).data, stampSchema.safeParse(stored).data];
        return value && stamp ? [{ key, value, ...stamp }] : [];
      })
      .sort((a, b) => (b.changedAt ?? 0) - (a.changedAt ?? 0));
  }

  /** Adopts another tab's draft, after setting aside this tab's own. A tab that is still open keeps its copy. */
  take<Value extends object>(kind: DraftKind<Value>, draft: Draft<Value>): void {
    this.setAside(kind);
    this.keep(kind, draft.value);
    if (!draft.isOpen && this.isStored(kind)) this.remove(draft.key);
  }

  remove(key: string): void {
    this.attempt(({ local }) => local.removeItem(key));
  }

  /** False while the browser refuses this tab's draft of the document, because storage is blocked or full. */
  isStored(kind: DraftKind<unknown>): boolean {
    return !this.unstored.has(this.keyOf(kind));
  }

  /** Whether closing the tab would lose a draft. */
  hasUnstored(): boolean {
    return this.unstored.size > 0;
  }

  /** Records whether this page is open. Once it isn't, a new tab may resume its drafts. */
  setOpen(isOpen: boolean): void {
    for (const key of this.own.keys()) this.store(key, { isOpen });
  }

  private keyOf({ name }: DraftKind<unknown>): string {
    return `${name}#${this.pageId}`;
  }

  /** Moves this tab's draft to a key that belongs to no tab, so that it is listed by `others`. */
  private setAside(kind: DraftKind<unknown>): void {
    const key = this.keyOf(kind);
    const draft = this.own.get(key);
    if (draft) this.attempt(({ local }) => local.setItem(`${kind.name}#${newId("aside")}`, JSON.stringify(draft)));
    this.own.delete(key);
  }

  private store(key: string, stamp: { isOpen: boolean }): void {
    this.unstored.add(key);
    this.attempt(({ local }) => {
      local.setItem(key, JSON.stringify({ ...this.own.get(key), ...stamp }));
      this.unstored.delete(key);
    });
  }

  /** Returns undefined if storage is blocked or full. A failed write of this tab's draft is reported by `isStored`. */
  private attempt<Result>(use: (browser: { local: Storage; session: Storage }) => Result): Result | undefined {
    try {
      return use(this.browser());
    } catch {
      return undefined;
    }
  }
}
