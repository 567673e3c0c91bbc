/** picomatch reads `(`, `)` and `|` as in a regular expression, but file names such as `report (1).csv` contain them. */
export function escapeGroups(glob: string): string {
  return glob.replace(/\\.|\[[^\]]*\]|([()|])/g, (match, special) => (special ? `\\${special}` : match));
}
