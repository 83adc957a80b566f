import type { ComponentProps } from "react";
import { cn } from "./cn";
import { type Tone, tones } from "./tones";

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs [&_svg]:size-3",
        tones[tone].tint,
        className,
      )}
      {...props}
    />
  );
}

export function VersionBadge({ version }: { version: number }) {
  return (
    <Badge className="font-mono" title={`Version ${version}`}>
      v{version}
    </Badge>
  );
}
