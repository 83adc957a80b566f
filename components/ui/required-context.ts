import { createContext, use } from "react";

/** A React context with no default value, and a hook that reads it. The hook throws outside the `parent` component. */
export function requiredContext<Value>(parent: string) {
  const Context = createContext<Value | null>(null);
  function useValue(): Value {
    const value = use(Context);
    if (!value) throw new Error(`This component must be inside <${parent}>.`);
    return value;
  }
  return [Context, useValue] as const;
}
