import { createTarDecoder } from "modern-tar";
import type { ArchiveMember } from "../shared/content.ts";
import { iterateStream, toReadableStream } from "../shared/content.ts";
import type { Bytes } from "../shared/messages.ts";

export interface TarEntry extends ArchiveMember {
  /** For a hard link, the path of the earlier entry that has its content. */
  linkTarget?: string;
}

const normalizePath = (path: string) =>
  path
    .split("/")
    .filter((name) => name !== "" && name !== ".")
    .join("/");

/** Yields each entry, with `undefined` for a directory or a volume label. A member must be read, once, before the next is requested. */
export async function* listMembers(
  chunks: AsyncGenerator<Bytes>,
  createCorruptError: (cause: unknown) => Error,
): AsyncGenerator<TarEntry | undefined> {
  async function* iterateChecked<Item>(stream: ReadableStream<Item>) {
    try {
      yield* iterateStream(stream);
    } catch (cause) {
      throw createCorruptError(cause);
    }
  }

  // Unless strict, the library returns a shorter file for a truncated archive.
  const entries = toReadableStream(chunks).pipeThrough(createTarDecoder({ strict: true }));
  for await (const { header, body } of iterateChecked(entries)) {
    const member = { path: normalizePath(header.name), size: header.size };
    // The library reports these as files: a v7 or incremental directory, and a label, which has no mode.
    const isDirectory = header.type === "directory" || header.name.endsWith("/");
    const isVolumeLabel = header.type === "file" && !header.mode && header.size === 0;
    if (header.type === "file" && !isDirectory && !isVolumeLabel) {
      yield { ...member, open: () => iterateChecked(body as ReadableStream<Bytes>) };
      continue;
    }
    await body.cancel();
    if (isDirectory || isVolumeLabel) yield undefined;
    else
      yield header.type === "link" ? { ...member, linkTarget: normalizePath(header.linkname ?? "") } : member;
  }
}
