import type { WriteStream } from "node:tty";
import type { Progress } from "../index.ts";
import { formatCount } from "./terminal.ts";

const BAR_WIDTH = 24;
const REDRAW_INTERVAL_MS = 100;

/** One line on a terminal, redrawn in place. */
export function createProgressBar(terminal: WriteStream) {
  let drawnAt = -Infinity;

  function draw(text: string): void {
    // A line that wrapped could not be redrawn.
    terminal.write(`\r${text.slice(0, (terminal.columns || 80) - 1)}\x1b[K`);
  }

  return {
    update(progress: Progress): void {
      if (performance.now() - drawnAt < REDRAW_INTERVAL_MS) return;
      drawnAt = performance.now();
      draw(formatProgress(progress));
    },
    clear(): void {
      if (drawnAt > -Infinity) draw("");
    },
  };
}

function formatProgress({ bytes, totalBytes, rows, bytesPerSecond, secondsLeft }: Progress): string {
  const fraction = totalBytes ? Math.min(bytes / totalBytes, 1) : undefined;
  const bar = "#".repeat(Math.round((fraction ?? 0) * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
  const parts = [
    fraction === undefined ? formatMegabytes(bytes) : `[${bar}] ${Math.floor(fraction * 100)}%`,
    typeof secondsLeft === "number" && `${formatDuration(Math.ceil(secondsLeft))} left`,
    formatCount(rows, "row"),
    bytesPerSecond && `${formatMegabytes(bytesPerSecond)}/s`,
  ];
  return parts.filter(Boolean).join("  ");
}

function formatMegabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

function formatDuration(seconds: number): string {
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
