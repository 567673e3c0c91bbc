/** Sorts paths directory by directory, with `part-2` before `part-10`. `Intl` is avoided: its order differs between devices. */
export function comparePaths(a: string, b: string): number {
  const key = (name: string) =>
    name.replace(/\d+/g, (digits) => digits.padStart(20, "0")).replaceAll("/", "\0");
  const compare = (x: string, y: string) => Number(x > y) - Number(x < y);
  return compare(key(a), key(b)) || compare(a, b);
}
