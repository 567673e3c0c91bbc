// Finds the browsers and other programs that the tests use, and installs those that are missing.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  cacheDirectory,
  captureOutput,
  exitWithError,
  findExecutable,
  hashFiles,
  runCommand,
  tryCommand,
} from "./shell.mjs";

export const findChromium = () =>
  process.env.CHROMIUM ?? findExecutable("chromium", "chromium-browser", "google-chrome");
export const findFirefox = () => process.env.FIREFOX ?? findExecutable("firefox-esr", "firefox");

export const findLibreOffice = () => findExecutable("soffice", "libreoffice");

/** Installs the Python packages of the interoperability tests, and returns their directory. */
export function setUpPythonPackages() {
  const requirements = "tests/interop/requirements.txt";
  const directory = join(
    cacheDirectory,
    `python-${captureOutput("python3", ["--version"])?.split(" ")[1]}-${hashFiles([requirements])}`,
  );
  const stampPath = join(directory, ".installed");
  if (existsSync(stampPath)) return directory;
  runCommand("python3", [
    "-m",
    "pip",
    "install",
    "-q",
    "--upgrade",
    "--target",
    directory,
    "-r",
    requirements,
  ]);
  writeFileSync(stampPath, "");
  return directory;
}

/** Debian's name for each package that the tests use, and a function that detects it. */
const TEST_PROGRAMS = {
  chromium: findChromium,
  "firefox-esr": findFirefox,
  "webkit2gtk-driver": () => findExecutable("WebKitWebDriver"),
  xvfb: () => findExecutable("Xvfb"),
  age: () => findExecutable("age"),
  zip: () => findExecutable("zip"),
  "libreoffice-calc-nogui": findLibreOffice,
  "python3-pip": () => captureOutput("python3", ["-m", "pip", "--version"]),
  // The client alone also makes /usr/lib/postgresql; the server brings pg_createcluster.
  postgresql: () => findExecutable("initdb", "pg_createcluster"),
};

export function setUpTestPrograms() {
  const listMissing = () => Object.keys(TEST_PROGRAMS).filter((name) => !TEST_PROGRAMS[name]());
  if (listMissing().length > 0 && findExecutable("apt-get")) {
    const command = [...(process.getuid() === 0 ? [] : ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive"];
    const runApt = (...args) => tryCommand(command[0], [...command.slice(1), "apt-get", "-qq", ...args]);
    console.error(`Installing the programs that the tests need: ${listMissing().join(", ")}.`);
    runApt("update");
    runApt("install", "-y", ...listMissing());
  }
  if (listMissing().length > 0)
    exitWithError(`The tests need these programs. Install them: ${listMissing().join(", ")}.`);
  setUpPythonPackages();
}
