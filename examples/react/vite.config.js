// The package is linked from two folders up, which the dev server has to be allowed to read.
export default { server: { fs: { allow: ["../.."] } } };
