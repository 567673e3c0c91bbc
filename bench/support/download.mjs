import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const EXCLUDE_DYNAMIC_IMPORTS = {
  name: "on-demand",
  setup: (bundler) =>
    bundler.onResolve({ filter: /./ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    ),
};

/** KB of gzip for an app that imports these entries of the package, without what they fetch on demand. */
export async function measureBundleKilobytes(dist, entries) {
  const contents = entries.map((entry) => `export * from "./browser/${entry}.js";`).join("");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: dist },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    plugins: [EXCLUDE_DYNAMIC_IMPORTS],
  });
  return gzipSync(outputFiles[0].contents).length / 1000;
}
