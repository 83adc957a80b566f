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
  /** Names the document among all others, and the person who edits it. */
  name: string;
  schema: z.ZodType<Value>;
}

const stampSchema = z.object({ changedAt: z.number().optional(), isOpen: z.boolean().default(false) });

/**
 * The drafts of one page load. `local` is shared by all tabs, and `session` belongs to this tab and outlasts a reload.
 * They are asked for on each use, because a browser that blocks storage throws as soon as it is touched.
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

  /** Makes another tab's draft this tab's, whose own is set aside. A tab that is still open keeps its copy. */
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

  /** Says whether this page is open. Once it isn't, a new tab may resume its drafts. */
  setOpen(isOpen: boolean): void {
    for (const key of this.own.keys()) this.store(key, { isOpen });
  }

  private keyOf({ name }: DraftKind<unknown>): string {
    return `${name}#${this.pageId}`;
  }

  /** Turns this tab's draft into one that no tab has. */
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

  /** Storage that is blocked reads as empty. A write that fails is reported by `isStored`. */
  private attempt<Result>(use: (browser: { local: Storage; session: Storage }) => Result): Result | undefined {
    try {
      return use(this.browser());
    } catch {
      return undefined;
    }
  }
}
