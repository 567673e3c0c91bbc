import { test } from "node:test";
import { compileTypeScript } from "../support/typescript.mjs";

test("rows have the output type of a library's schema", () => {
  compileTypeScript(
    "tests/schemas/types.ts",
    "--allowImportingTsExtensions",
    "--types",
    "node",
    "js/element/styles/css.d.ts",
  );
});
