// Defines the globals and Blob methods that the package uses and that Jest's jsdom lacks. In plain Node it does nothing.

import { TextDecoder, TextEncoder } from "node:util";

const BLOB_METHODS: ThisType<Blob> = {
  arrayBuffer() {
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.onerror = () => reject(reader.error);
      reader.readAsArrayBuffer(this);
    });
  },
  async text() {
    return new TextDecoder().decode(await this.arrayBuffer());
  },
};

function defineMissing(target: object, values: object) {
  for (const [name, value] of Object.entries(values)) Object(target)[name] ??= value;
}

defineMissing(globalThis, { TextDecoder, TextEncoder });
defineMissing(Blob.prototype, BLOB_METHODS);
