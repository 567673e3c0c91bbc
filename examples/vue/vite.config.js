import vue from "@vitejs/plugin-vue";

export default {
  plugins: [vue({ template: { compilerOptions: { isCustomElement: (tag) => tag === "csv-preflight" } } })],
  // The package is linked from two folders up, which the dev server has to be allowed to read.
  server: { fs: { allow: ["../.."] } },
};
