import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { convert, validate } from "csv-preflight";
import { compressGzip, createAgeKey, createTar, createZip, flipBit } from "../support/archives.mjs";
import {
  createChunkedStream,
  createRecordingSink,
  generateCsvRows,
  HEADER,
  readAllRows,
  schema,
  VALID_CSV,
  VALID_ROWS,
} from "../support/tables.mjs";

const [key, other] = [createAgeKey(), createAgeKey()];
const LONG = HEADER + generateCsvRows(60_000);
const encrypted = key.encrypt(LONG);

for (const [name, source, decryptWith] of [
  ["an identity", encrypted, key.identity],
  ["a key file's text", encrypted, key.keyFile],
  ["one of several identities", encrypted, [other.identity, key.identity]],
  ["a stream", createChunkedStream(encrypted, 9973), key.identity],
  ["armor", key.encrypt(LONG, "--armor"), key.identity],
  ["armor after blank lines", ` \r\n\n${key.encrypt(LONG, "--armor")}`, key.identity],
  ["gzip inside", key.encrypt(compressGzip(LONG)), key.identity],
  ["tar.gz inside", key.encrypt(createTar({ "a.csv": LONG }, "-z")), key.identity],
  ["a zip around it", createZip({ "a.csv.age": encrypted }), key.identity],
]) {
  test(`what age encrypted is read: ${name}`, async () => {
    assert.ok((await (await convert(source, { decryptWith })).blob.text()) === LONG);
  });
}

test("an encrypted zip that is too large for memory is read", async () => {
  const source = key.encrypt(createZip({ "a.bin": Buffer.alloc(18 << 20), "b.csv": LONG }, "-0"));
  assert.equal((await validate(source, { decryptWith: key.identity })).counts.accepted, 60_000);
});

test("age reads what is encrypted, after compression, for each recipient", async () => {
  const sink = createRecordingSink();
  await convert(LONG, {
    schema,
    compress: "gzip",
    encryptTo: [key.recipient, other.recipient],
    to: sink.stream,
  });
  for (const { decrypt } of [key, other])
    assert.ok(`${compressGzip(decrypt(Buffer.concat(sink.chunks)), "-d")}` === LONG);
});

test("a passphrase works both ways", async () => {
  const { blob } = await convert(VALID_CSV, { encryptTo: { passphrase: "correct horse" } });
  assert.deepEqual(await readAllRows(blob, { decryptWith: "correct horse" }), VALID_ROWS);
});

const LAST_CHUNK = (LONG.length % 65_536) + 16;

// biome-ignore format: one line per case
for (const [name, source, options, code, message] of [
  ["no key", encrypted, {}, "decrypt", /"decryptWith"/],
  ["armor after a blank line, and no key", `\n${key.encrypt(LONG, "--armor")}`, {}, "decrypt", /"decryptWith"/],
  ["a PGP message", "-----BEGIN PGP MESSAGE-----\n\nhQEMA0x\n-----END PGP MESSAGE-----\n", {}, "not-csv", /encrypted/],
  ["a wrong key", encrypted, { decryptWith: other.identity }, "decrypt", /another key/],
  ["a key that is truncated", encrypted, { decryptWith: key.identity.slice(0, -1) }, "decrypt", /Copy it again/],
  ["a key under a mistyped option", encrypted, { decryptwith: key.identity }, "options", /"decryptWith"/],
  ["a file that is truncated at a chunk's end", encrypted.subarray(0, -LAST_CHUNK), { decryptWith: key.identity }, "decrypt", /cut short/],
  ["a file with a flipped bit", flipBit(encrypted, 300_000), { decryptWith: key.identity }, "decrypt", /damaged/],
  ["a secret key as recipient", VALID_CSV, { encryptTo: key.identity }, "options", /public/],
  ["an empty recipient", VALID_CSV, { encryptTo: "" }, "options", /"encryptTo"/],
  ["recipients that are all comments", VALID_CSV, { encryptTo: "# nobody\n" }, "options", /"encryptTo"/],
]) {
  test(`${name} is an error that shows no key`, async () => {
    const log = [];
    const error = await convert(source, { ...options, log: (entry) => log.push(entry) }).catch((it) => it);
    assert.equal(error.code, code);
    assert.match(error.message, message);
    assert.doesNotMatch(inspect([error, log], { depth: null }), /AGE-SECRET/i);
  });
}

test("no key reaches the report or the log", async () => {
  const log = [];
  const options = { decryptWith: key.keyFile, encryptTo: other.recipient, log: (entry) => log.push(entry) };
  const { report } = await convert(encrypted, options);
  assert.ok(log.length > 0);
  assert.doesNotMatch(JSON.stringify([report, log]), /AGE-SECRET|age1/);
});
