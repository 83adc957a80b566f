"use client";

import { useEffect, useState } from "react";

const words = new Intl.RelativeTimeFormat("en", { style: "narrow" });

/** Largest first. Days and longer units start at two, since "1d" would stand for anything from 24 to 47 hours. */
const units = [
  { unit: "year", length: 31_536_000, from: 730 * 86_400 },
  { unit: "month", length: 2_592_000, from: 59.5 * 86_400 },
  { unit: "day", length: 86_400, from: 47.5 * 3600 },
  { unit: "hour", length: 3600, from: 59.5 * 60 },
  { unit: "minute", length: 60, from: 60 },
] as const;

/** Such as "in 3h" or "2d ago", to the nearest unit. `seconds` is negative for the past. */
export function relativeWords(seconds: number, upcoming: boolean): string {
  const distance = Math.abs(seconds);
  const fit = units.find(({ from }) => distance >= from);
  if (fit) return words.format(Math.sign(seconds) * Math.round(distance / fit.length), fit.unit);
  if (upcoming && seconds <= 20) return "in a moment";
  return seconds > 20 ? "in under a minute" : "just now";
}

interface RelativeTimeProps {
  date: Date | string | number;
  /** The time is in the future, so it is never shown as "just now". */
  upcoming?: boolean;
  className?: string;
}

export function RelativeTime({ date, upcoming = false, className }: RelativeTimeProps) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 30_000);
    return () => clearInterval(timer);
  }, []);

  const at = new Date(date);
  return (
    <time dateTime={at.toISOString()} title={at.toLocaleString()} className={className} suppressHydrationWarning>
      {relativeWords((at.getTime() - Date.now()) / 1000, upcoming)}
    </time>
  );
}
