// The source as the engine sees it: a numbered list of plain files, each of which can be read many times.

import { PreflightError } from "../error.ts";
import type { FileEntry, Limits, Request } from "../generated/engine.js";
import type { Content } from "../shared/content.ts";
import type { JobContext, SpillStore } from "../shared/job-context.ts";
import type { Bytes } from "../shared/messages.ts";
import { FileSelector, isSystemFile } from "./file-selector.ts";
import { PartReader } from "./parts.ts";
import type { ProgressMeter } from "./progress.ts";
import { withEncryption, withMemoryBuffer } from "./spool.ts";
import { type InputFile, Unpacker } from "./unpack.ts";

const MAX_LISTED_NAMES = 10;

interface OpenStream {
  chunks: AsyncGenerator<Bytes>;
  /** What is left of the last chunk. */
  rest: Bytes;
  /** The source bytes that all chunks so far correspond to, and how many of them were reported as progress. */
  weight: number;
  reported: number;
}

export class Input {
  readonly #context: JobContext;
  readonly #progress: ProgressMeter;
  readonly #store: SpillStore;
  readonly #files: InputFile[] = [];
  readonly #names = new Map<string, number>();
  readonly #streams = new Map<number, OpenStream>();
  #fileIterator?: AsyncGenerator<InputFile>;
  /** Kept for a job that is repeated on this input. */
  #hasSeveralFiles?: Promise<boolean>;
  #lastRead?: InputFile;

  constructor(context: JobContext, progress: ProgressMeter) {
    this.#context = context;
    this.#progress = progress;
    this.#store = context.createSpillStore();
  }

  /** Finds the first file to read, and returns whether there may be others. */
  start(limits: Limits): Promise<boolean> {
    this.#hasSeveralFiles ??= this.#findFirstFile(limits);
    return this.#hasSeveralFiles;
  }

  async #findFirstFile(limits: Limits): Promise<boolean> {
    const { spec, assets } = this.#context;
    const selector = await FileSelector.create(spec.glob, assets);
    this.#fileIterator = this.#findFiles(limits as Required<Limits>, selector);
    while (!this.#files.at(-1)?.content) {
      if (!(await this.#findNext())) throw this.#createNoFilesError();
    }
    return spec.parts.length > 1 || this.#files.some(({ isMember }) => isMember);
  }

  async getEntry(index: number): Promise<FileEntry | null> {
    const file = this.#files[index] ?? (await this.#findNext());
    return file ? { name: file.name, leftOut: !file.content, charset: file.charset } : null;
  }

  /** The next bytes of a stream; empty at its end. */
  async read({ stream: streamId, file, size, progress }: Extract<Request, { kind: "read" }>): Promise<Bytes> {
    this.#lastRead = this.#files[file];
    const content = this.#lastRead?.content as Content;
    const stream = this.#streams.get(streamId) ?? this.#open(streamId, content);
    if (stream.rest.length === 0) stream.rest = (await stream.chunks.next()).value ?? new Uint8Array();
    const chunk = stream.rest.subarray(0, size);
    stream.rest = stream.rest.subarray(size);
    const { weight, reported } = stream;
    this.#progress.recordRead(weight - reported, Math.max(0, content.weight() - weight), progress);
    stream.reported = weight;
    return chunk;
  }

  closeStream(streamId: number) {
    this.#streams
      .get(streamId)
      ?.chunks.return(undefined)
      .catch(() => {});
    this.#streams.delete(streamId);
  }

  /** Throws if the file that was read last comes from a corrupt archive. */
  async verifyLastFile() {
    if (!this.#lastRead?.layers) return;
    for await (const _ of this.#lastRead.content?.open() ?? []) await this.#context.yieldIfDue();
  }

  closeStreams() {
    for (const streamId of this.#streams.keys()) this.closeStream(streamId);
  }

  close() {
    this.closeStreams();
    this.#fileIterator?.return(undefined).catch(() => {});
    this.#store.close();
  }

  #open(streamId: number, content: Content): OpenStream {
    const onRead = (bytes: number) => {
      stream.weight += bytes;
    };
    const stream: OpenStream = {
      chunks: content.open(onRead, true),
      rest: new Uint8Array(),
      weight: 0,
      reported: 0,
    };
    this.#streams.set(streamId, stream);
    return stream;
  }

  async *#findFiles(limits: Required<Limits>, selector: FileSelector): AsyncGenerator<InputFile> {
    const { parts } = this.#context.spec;
    const store = withMemoryBuffer(this.#store);
    const encryptedStore = withMemoryBuffer(withEncryption(this.#store));
    const getSpillStore = (file: InputFile) => (file.wasEncrypted ? encryptedStore : store);
    const reader = new PartReader(this.#context, this.#progress, store);
    const unpacker = new Unpacker(this.#context, this.#progress, limits, selector, getSpillStore);
    const directoryPaths = parts.flatMap(({ inDirectory, name = "" }) =>
      inDirectory && !isSystemFile(name) ? name : [],
    );
    const isSelected = selector.createFilter(directoryPaths);

    for (const [index, part] of parts.entries()) {
      const { name, inDirectory } = part;
      if (name && inDirectory && isSystemFile(name)) continue;
      const content =
        name && inDirectory && !isSelected(name) ? undefined : reader.createContent(part, index);
      const label = name ?? (parts.length > 1 ? `file ${index + 1}` : undefined);
      const files = unpacker.unpack({ name: label, content, layers: 0, charset: part.charset });
      // The glob applies to the members of an archive, and only the content identifies one.
      const matchesGlob = !name || inDirectory || (selector.matches?.(name) ?? true);
      for await (const file of files)
        yield matchesGlob || file.isMember ? file : { ...file, content: undefined };
    }
  }

  async #findNext(): Promise<InputFile | undefined> {
    const file: InputFile | undefined = (await this.#fileIterator?.next())?.value;
    if (!file) return;
    const name = file.name && this.#makeUniqueName(file.name);
    this.#files.push({ ...file, name });
    return this.#files.at(-1);
  }

  #makeUniqueName(name: string): string {
    const count = (this.#names.get(name) ?? 0) + 1;
    this.#names.set(name, count);
    return count === 1 ? name : this.#makeUniqueName(`${name} (${count})`);
  }

  #createNoFilesError(): PreflightError {
    if (this.#files.length === 0)
      return new PreflightError("empty", "There is no file to read. Choose a CSV file.");
    const { glob } = this.#context.spec;
    const names = this.#files.slice(0, MAX_LISTED_NAMES).map(({ name }) => `"${name}"`);
    const more = this.#files.length - names.length;
    const listing = `The files are ${names.join(", ")}${more > 0 ? ` and ${more} more` : ""}.`;
    return glob == null
      ? new PreflightError(
          "not-csv",
          `No CSV file was found. ${listing} Save them as CSV, or name them with "glob".`,
        )
      : new PreflightError("options", `No file matches the glob "${glob}". ${listing}`);
  }
}
