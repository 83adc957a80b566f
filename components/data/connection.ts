import { create } from "zustand";

export type Connection = "connected" | "unreachable" | "signed out";

/** What the latest request showed about the server. While it isn't `connected`, no view is being kept up to date. */
export const useConnection = create<Connection>(() => "connected");

/** Whether a query that polls is getting answers. A view may look live only while this is true. */
export function useIsUpdating({ isError }: { isError: boolean }): boolean {
  return useConnection() === "connected" && !isError;
}
