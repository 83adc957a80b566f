"use client";

import { createContext, use } from "react";
import type { SourceField } from "@/lib/core/catalog/source-fields";
import type { ToolDeclaration } from "@/lib/core/catalog/tool";
import type { Path } from "@/lib/core/json";
import type { FieldDescription } from "@/lib/core/spec/describe";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";

/** The choices and suggestions that a form's controls offer, which depend on what is being edited. */
export interface Offers {
  /** The app whose credentials a typed key goes into. Unset for a pipeline, which can read no secret. */
  appId?: string;
  tools: ToolDeclaration[];
  /** Tools of modules that are off, each with the edits that turn its module on. */
  moreTools?: { tool: ToolDeclaration; edits: Edit[] }[];
  /** An outside agent's tools, which can be matched and not called. */
  outsideTools?: ToolDeclaration[];
  /** What a template can read. */
  sources?: SourceField[];
  /** What the template at a path would produce. */
  preview?(path: Path, field: FieldDescription): string | undefined;
  /** Values to choose from while a field is empty. */
  suggest?(field: FieldDescription): string[];
  /** The hook's event. Conditions and actions that don't apply to it are not offered. */
  event?: string;
}

export const OffersContext = createContext<Offers>({ tools: [] });

export function useOffers(): Offers {
  return use(OffersContext);
}
