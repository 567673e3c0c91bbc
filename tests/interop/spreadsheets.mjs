// Opens the workbooks that the package writes in other programs.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { findLibreOffice } from "../../scripts/lib/test-programs.mjs";
import { directory, saveBlob } from "./files.mjs";
import { runPython } from "./python.mjs";

/** The sheets of the workbook at `path`, as run_openpyxl.py describes them, after the optional `edits` are saved. */
export const readSheets = (path, edits) => runPython("run_openpyxl.py", [{ path, edits }])[0];

export const readFirstSheet = async (blob) =>
  readSheets(await saveBlob(`${crypto.randomUUID()}.xlsx`, blob))[0];

/** Opens `paths` in LibreOffice under `locale`, saves them with `filter`, such as "xlsx", and returns the new paths. */
export function saveWithLibreOffice(paths, locale, filter) {
  const profile = join(directory, `profile-${locale}`);
  mkdirSync(join(profile, "user"), { recursive: true });
  writeFileSync(
    join(profile, "user/registrymodifications.xcu"),
    `<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">
      <prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>${locale}</value></prop></item></oor:items>`,
  );
  const outputDirectory = join(directory, locale);
  const flags = [`-env:UserInstallation=${pathToFileURL(profile)}`, "--headless", "--convert-to", filter];
  execFileSync(findLibreOffice(), [...flags, "--outdir", outputDirectory, ...paths], { stdio: "pipe" });
  return paths.map((path) => join(outputDirectory, `${basename(path, ".xlsx")}.${filter.split(":")[0]}`));
}
