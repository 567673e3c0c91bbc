// The age format. The library's errors can quote a key, so none of their text is passed on.

import { armor, Decrypter, Encrypter } from "age-encryption";
import { createOptionError, describeFile, PreflightError } from "../error.ts";
import {
  type Content,
  createWeightedContent,
  iterateStream,
  readFirstBytes,
  toReadableStream,
} from "../shared/content.ts";
import type { Bytes } from "../shared/messages.ts";
import type { Sink } from "../shared/sink.ts";
import type { Options, Secret } from "../types.ts";

/** Enough for hundreds of recipients. */
const MAX_HEADER_BYTES = 1 << 20;
/** The library decodes armor in one piece. */
const MAX_ARMORED_BYTES = 128 << 20;

/** Parses a key file's text, or a single key. */
const parseKeys = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));

function createDecrypter(secrets: Secret[]): Decrypter {
  const decrypter = new Decrypter();
  try {
    for (const secret of secrets) {
      if (typeof secret !== "string") {
        if ("passphrase" in secret) decrypter.addPassphrase(secret.passphrase);
        else decrypter.addIdentity(secret);
      } else if (/^\s*AGE-SECRET-KEY-/m.test(secret)) {
        for (const key of parseKeys(secret)) decrypter.addIdentity(key);
      } else {
        decrypter.addPassphrase(secret);
      }
    }
  } catch {
    throw new PreflightError("decrypt", 'A key in "decryptWith" is not a whole age identity. Copy it again.');
  }
  return decrypter;
}

async function removeArmor(content: Content, name: string | undefined): Promise<Content> {
  const text = await readFirstBytes(content, MAX_ARMORED_BYTES);
  if (text.length >= MAX_ARMORED_BYTES) {
    throw new PreflightError(
      "limit",
      `${describeFile(name)} is too large for armor. Encrypt it without --armor.`,
    );
  }
  const bytes = armor.decode(new TextDecoder().decode(text)) as Bytes;
  return createWeightedContent(bytes.length, content.weight(), async function* () {
    yield bytes;
  });
}

export async function decrypt(
  stored: Content,
  isArmored: boolean,
  secrets: NonNullable<Options["decryptWith"]>,
  name: string | undefined,
): Promise<Content> {
  const createError = (problem: string) => new PreflightError("decrypt", `${describeFile(name)} ${problem}.`);
  const toDecryptError = (cause: unknown) =>
    Object(cause).name === "PreflightError"
      ? cause
      : createError("is an encrypted file that is cut short or damaged. Download or create it again");

  // A passphrase takes a second to try, so the file's own key is found once, for all reads.
  const decrypter = new Decrypter();
  let content = stored;
  try {
    if (isArmored) content = await removeArmor(stored, name);
    const headerDecrypter = createDecrypter([secrets].flat());
    // Identities are tried in order, so this one is reached only if none of `secrets` matches.
    headerDecrypter.addIdentity({
      unwrapFileKey() {
        throw createError("was encrypted for another key or passphrase. Give the one that it was made for");
      },
    });
    const fileKey = await headerDecrypter.decryptHeader(await readFirstBytes(content, MAX_HEADER_BYTES));
    decrypter.addIdentity({ unwrapFileKey: () => fileKey });
  } catch (cause) {
    throw toDecryptError(cause);
  }

  return {
    weight: content.weight,
    async *open(onRead) {
      try {
        for await (const chunk of iterateStream(
          await decrypter.decrypt(toReadableStream(content.open(onRead))),
        )) {
          if (chunk.length > 0) yield chunk as Bytes;
        }
      } catch (cause) {
        throw toDecryptError(cause);
      }
    },
  };
}

export async function encrypt(to: NonNullable<Options["encryptTo"]>, next: Sink): Promise<Sink> {
  const encrypter = new Encrypter();
  const { readable, writable } = new TransformStream<Bytes, Bytes>();
  let encrypted: ReadableStream<Uint8Array>;
  try {
    if (typeof to === "object" && "passphrase" in to) {
      encrypter.setPassphrase(to.passphrase);
    } else {
      const recipients = [to].flat().flatMap(parseKeys);
      if (recipients.length === 0) throw new Error("There is no recipient.");
      for (const recipient of recipients) encrypter.addRecipient(recipient);
    }
    encrypted = await encrypter.encrypt(readable);
  } catch {
    const hint = 'takes public age recipients, which start with "age1", or { passphrase }';
    throw createOptionError("encryptTo", `${hint}.`);
  }

  const writer = writable.getWriter();
  const forwarding = (async () => {
    for await (const chunk of iterateStream(encrypted)) await next.write(chunk as Bytes);
  })();
  // A failure here cancels the stream, so the next write fails too.
  forwarding.catch(() => {});
  return {
    write: (bytes) => writer.write(bytes.slice()),
    async close() {
      await Promise.all([writer.close(), forwarding]);
      await next.close?.();
    },
  };
}
