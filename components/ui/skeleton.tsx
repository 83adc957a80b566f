import { cn } from "./cn";

export function Skeleton({ className }: { className?: string }) {
  return <div aria-hidden className={cn("h-4 rounded bg-hover motion-safe:animate-pulse", className)} />;
}

/** A placeholder for a list of rows while it loads. */
export function ListSkeleton() {
  return (
    <div role="status" aria-label="Loading" className="card divide-y">
      {["w-1/3", "w-1/2", "w-1/4"].map((width) => (
        <div key={width} className="px-4 py-4">
          <Skeleton className={width} />
        </div>
      ))}
    </div>
  );
}
