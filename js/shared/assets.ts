// The files that are fetched at run time, and only when a call needs them.

/** Names have no extension. Each file is loaded once. */
export interface Assets {
  wasm(name: string): Promise<WebAssembly.Module>;
  script<Exports>(name: string): Promise<Exports>;
}

export interface Loader {
  compile(url: string): Promise<WebAssembly.Module>;
  import(url: string): Promise<unknown>;
  /** Creates the error for a file that `compile` or `import` could not load. */
  createLoadError(url: string, cause: unknown): Error;
}

/** An import that bundlers leave for run time. */
export const importUrl = (url: string) =>
  import(/* webpackIgnore: true */ /* turbopackIgnore: true */ /* @vite-ignore */ url);

export function createAssets(urls: Record<string, string>, loader: Loader): Assets {
  const loaded = new Map<string, Promise<unknown>>();

  function loadOnce<Asset>(file: string, load: (url: string) => Promise<Asset>) {
    const url = urls[file] ?? file;
    if (!loaded.has(file)) {
      const evict = (cause: unknown) => {
        loaded.delete(file);
        throw loader.createLoadError(url, cause);
      };
      loaded.set(file, load(url).catch(evict));
    }
    return loaded.get(file) as Promise<Asset>;
  }

  return {
    wasm: (name) => loadOnce(`${name}.wasm`, loader.compile),
    script: <Exports>(name: string) => loadOnce(`${name}.js`, loader.import) as Promise<Exports>,
  };
}
