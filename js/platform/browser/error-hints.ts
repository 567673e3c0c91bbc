// Error text for a page whose configuration prevents the engine from starting.

export const MISSING_ASSET_HINT =
  "If your bundler did not copy it, serve the directory node_modules/csv-preflight/dist/assets and call " +
  'configure({ assetsUrl: "/that/directory/" }) before the first call.';

export const UNSUPPORTED_BROWSER =
  "This browser is too old to check files, or has WebAssembly turned off. " +
  "Use Chrome or Edge 103, Firefox 114, Safari 16.4, or newer.";
