// Decompresses, decrypts and extracts a file recursively, down to the files that the engine reads.

import { describeFile, type ErrorDetails, getErrorMessage, PreflightError } from "../error.ts";
import type { Limits } from "../generated/engine.js";
import { decompress, loadDecompressionStream } from "../host/gzip.ts";
import type * as Age from "../lazy/age.ts";
import type * as Tar from "../lazy/tar.ts";
import type * as Zip from "../lazy/zip.ts";
import { comparePaths } from "../shared/compare-paths.ts";
import {
  type ArchiveMember,
  type Content,
  createSeekableContent,
  createWeightedContent,
  readFirstBytes,
} from "../shared/content.ts";
import type { JobContext, SpillStore } from "../shared/job-context.ts";
import { createLruCache } from "../shared/lru-cache.ts";
import type { Bytes } from "../shared/messages.ts";
import { type FileSelector, isSystemFile } from "./file-selector.ts";
import type { ProgressMeter } from "./progress.ts";
import { detectContainer, getFirstZipMemberName, isDocumentMarker, SIGNATURE_BYTES } from "./signatures.ts";
import { Spool } from "./spool.ts";

/** An archive can contain itself. */
const MAX_LAYERS = 8;
/** A zip member up to this size is cached, since the engine opens each file several times. */
const MAX_CACHED_MEMBER_BYTES = 1 << 20;

export interface InputFile {
  name?: string;
  /** Absent if the file is not selected. */
  content?: Content;
  /** How many wrappers and archives it was in. */
  layers: number;
  isMember?: boolean;
  wasEncrypted?: boolean;
  /** The encoding that a response declares. It does not apply to the members of an archive. */
  charset?: string;
}

export class Unpacker {
  readonly #memberCache = createLruCache<Bytes>(4);
  #memberCount = 0;
  #expandedBytes = 0;

  constructor(
    readonly context: JobContext,
    readonly progress: ProgressMeter,
    readonly limits: Required<Limits>,
    readonly selector: FileSelector,
    readonly getSpillStore: (file: InputFile) => SpillStore,
  ) {}

  async *unpack(file: InputFile): AsyncGenerator<InputFile> {
    const { name, content } = file;
    const start = content && (await readFirstBytes(content, SIGNATURE_BYTES));
    const kind = start && detectContainer(start);
    if (!kind) return yield file;
    const layers = file.layers + 1;
    if (layers > MAX_LAYERS) {
      throw new PreflightError(
        "limit",
        `${describeFile(name)} is packed over ${MAX_LAYERS} levels deep. Unpack it first.`,
      );
    }
    const { assets, spec } = this.context;
    const createCorruptError = (cause: unknown) => {
      if (Object(cause).name === "PreflightError") return cause as Error;
      const problem = `is a ${kind} archive that is cut short or damaged (${getErrorMessage(cause)})`;
      return new PreflightError("archive", `${describeFile(name)} ${problem}. Download or create it again.`);
    };

    if (kind === "gzip") {
      const open = this.#limitExpansion(name, (onRead) =>
        decompress(assets, content.open(onRead, true), createCorruptError),
      );
      yield* this.unpack({ ...file, layers, content: { weight: content.weight, open } });
    } else if (kind === "zip" || kind === "tar") {
      if (kind === "zip" && isDocumentMarker(getFirstZipMemberName(start))) return yield file;
      const listing =
        kind === "zip"
          ? this.#listZip(file, content, createCorruptError)
          : this.#listTar(file, content, createCorruptError);
      const members = (await listing).filter(({ path }) => !isSystemFile(path));
      if (kind === "zip" && members.some(({ path }) => isDocumentMarker(path))) return yield file;
      yield* this.#unpackMembers({ ...file, layers }, content.weight(), members);
    } else {
      if (!spec.decryptWith) {
        throw new PreflightError(
          "decrypt",
          `${describeFile(name)} is encrypted with age. Give its key as "decryptWith".`,
        );
      }
      const { decrypt } = await assets.script<typeof Age>("age");
      const plain = await decrypt(content, kind === "armored-age", spec.decryptWith, name);
      yield* this.unpack({ ...file, layers, content: plain, wasEncrypted: true });
    }
  }

  async *#unpackMembers(
    archive: InputFile,
    weight: number,
    members: ArchiveMember[],
  ): AsyncGenerator<InputFile> {
    if (members.length === 0)
      throw new PreflightError("empty", `${describeFile(archive.name)} is an empty archive.`);
    members.sort((a, b) => comparePaths(a.path, b.path));
    const isSelected = this.selector.createFilter(members.map(({ path }) => path));
    const selectedBytes = members.reduce((sum, { path, size }) => sum + (isSelected(path) ? size : 0), 0);
    this.#checkExpansion(archive.name, selectedBytes);
    const isAlone = this.context.spec.parts.length === 1 && !archive.isMember;
    for (const { path, size, open } of members) {
      const name = isAlone || !archive.name ? path : `${archive.name}/${path}`;
      const content =
        open && isSelected(path)
          ? createWeightedContent(size, (weight * size) / (selectedBytes || 1), open)
          : undefined;
      yield* this.unpack({ ...archive, name, content, isMember: true, charset: undefined });
    }
  }

  /** A zip archive is read from its end. */
  async #listZip(file: InputFile, content: Content, createCorruptError: (cause: unknown) => Error) {
    const { assets } = this.context;
    const [{ configure, listMembers }, DecompressionStream] = await Promise.all([
      assets.script<typeof Zip>("zip"),
      loadDecompressionStream(assets),
    ]);
    configure({ DecompressionStream });
    let { seekable } = content;
    if (!seekable) {
      const spool = new Spool(this.getSpillStore(file));
      for await (const chunk of this.#readWithProgress(content)) await spool.append(chunk);
      seekable = spool;
    }
    const members: ArchiveMember[] = [];
    for await (const member of listMembers(seekable, file.name, createCorruptError)) {
      this.#countMember(file.name);
      await this.context.yieldIfDue();
      if (!member?.open) {
        if (member) members.push(member);
        continue;
      }
      const open = this.#limitExpansion(file.name, member.open);
      const readMember = () => this.#memberCache(member, () => readFirstBytes({ open }, Infinity));
      async function* openSmall() {
        const bytes = await readMember();
        if (bytes.length > 0) yield bytes;
      }
      members.push({ ...member, open: member.size <= MAX_CACHED_MEMBER_BYTES ? openSmall : open });
    }
    return members;
  }

  /** A tar archive has no index, so it is unpacked once, to the spool, whatever the order and number of reads. */
  async #listTar(file: InputFile, content: Content, createCorruptError: (cause: unknown) => Error) {
    const { listMembers } = await this.context.assets.script<typeof Tar>("tar");
    const spool = new Spool(this.getSpillStore(file));
    const members = new Map<string, ArchiveMember>();
    for await (const entry of listMembers(this.#readWithProgress(content), createCorruptError)) {
      this.#countMember(file.name);
      if (!entry) continue;
      let member: ArchiveMember = entry;
      if (entry.linkTarget !== undefined) {
        // An error only if the link is selected.
        const open = () => {
          throw createCorruptError(`the target of the hard link "${entry.path}" is missing`);
        };
        member = members.get(entry.linkTarget) ?? { ...entry, open };
      } else if (entry.open) {
        const start = spool.size;
        for await (const chunk of entry.open()) await spool.append(chunk);
        const read = (offset: number, length: number) => spool.read(start + offset, length);
        member = { ...entry, open: createSeekableContent({ size: spool.size - start, read }).open };
      }
      // As on extraction, an entry replaces an earlier one with the same path.
      members.set(entry.path, { ...member, path: entry.path });
    }
    return [...members.values()];
  }

  async *#readWithProgress(content: Content) {
    let read = 0;
    for await (const chunk of content.open((bytes) => {
      read += bytes;
      this.progress.recordUnpacked(bytes, Math.max(0, content.weight() - read));
    })) {
      await this.context.yieldIfDue();
      yield chunk;
    }
  }

  /** Counts the expanded bytes against the limit, each byte once however often it is read. */
  #limitExpansion(name: string | undefined, open: Content["open"]): Content["open"] {
    let maxOffset = 0;
    const recordOffset = (size: number) => {
      this.#expandedBytes += Math.max(0, size - maxOffset);
      maxOffset = Math.max(maxOffset, size);
      this.#checkExpansion(name, this.#expandedBytes);
    };
    return async function* (onRead) {
      let size = 0;
      for await (const chunk of open(onRead)) {
        size += chunk.length;
        recordOffset(size);
        yield chunk;
      }
    };
  }

  #checkExpansion(name: string | undefined, bytes: number) {
    const { expansion, expansionFreeBytes } = this.limits;
    if (bytes <= Math.max(expansionFreeBytes, expansion * this.progress.sourceBytes)) return;
    const hint = "If you trust it, unpack it first or raise limits.expansion.";
    throw new PreflightError(
      "limit",
      `${describeFile(name)} expands to over ${expansion} times its size. ${hint}`,
      { details: describeLimit("expansion", expansion, name) },
    );
  }

  #countMember(name: string | undefined) {
    const maxMembers = this.limits.archiveMembers;
    if (++this.#memberCount <= maxMembers) return;
    const hint = "Split it, or raise limits.archiveMembers.";
    throw new PreflightError("limit", `${describeFile(name)} has over ${maxMembers} members. ${hint}`, {
      details: describeLimit("archiveMembers", maxMembers, name),
    });
  }
}

function describeLimit(limit: keyof Limits, maximum: number, file: string | undefined): ErrorDetails {
  return { limit, maximum: `${maximum}`, ...(file && { file }) };
}
