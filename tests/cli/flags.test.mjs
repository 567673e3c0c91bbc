import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { convert } from "csv-preflight";
import { root } from "../support/server.mjs";
import { createWorkspace, GOOD, SCHEMA } from "./command.mjs";

test("every plain option has a flag", async () => {
  const types = readFileSync(join(root, "js/generated/engine.d.ts"), "utf8");
  const options = types.match(/interface Settings \{.*?^\}/ms)[0].match(/(?<=^ +)\w+(?=\?:)/gm);
  const { stdout } = await createWorkspace().run("convert --help");
  const flag = (option) => new RegExp(`--(no-)?${option.replace(/[A-Z]/g, "-$&").toLowerCase()}\\s`);
  assert.ok(options.length > 20);
  assert.deepEqual(
    options.filter((option) => !flag(option).test(stdout)),
    [],
  );
});

test("flags reach their options", async () => {
  const { run } = createWorkspace({ "types.json": '{"inferTypes":false,"delimiter":","}' });
  const cases = [
    ["-d tab", "a\tb,c\n1\t2,x\n", { a: 1, "b,c": "2,x" }],
    ["-d , --quote ' --escape \\", "a,b\n'x,\\'y',2\n", { a: "x,'y", b: 2 }],
    ["--no-process-quotes", 'a,b\n"x",2\n', { a: '"x"', b: 2 }],
    ["--comment //", "a,b\n// c,d\n1,2\n", { a: 1, b: 2 }],
    ["--line-end crlf", "a,b\r\nx\ny,2\r\n", { a: "x\ny", b: 2 }],
    ["--encoding windows-1250", Buffer.from("a,b\n\xa3,2\n", "latin1"), { a: "Ł", b: 2 }],
    ["--no-header", "x,y\n", { column_1: "x", column_2: "y" }],
    ["--header 2", "x,y\na,b\n1,2\n", { a: 1, b: 2 }],
    ["--columns a,b", "1,2\n", { a: 1, b: 2 }],
    ["--columns c=z,a", "a,b,c\n1,2,3\n", { z: 3, a: 1 }],
    ['--columns {"a,b":"c"}', '"a,b",d\n1,2\n', { c: 1 }],
    ["--header-case snake", "First Name,b\nx,2\n", { first_name: "x", b: 2 }],
    [`-s ${SCHEMA} --extra-columns ignore`, "id,name,c\n1,x,3\n", { id: 1, name: "x" }],
    ['--value-map {"a":{"none":0}}', "a,b\nnone,2\n", { a: 0, b: 2 }],
    ['--fields {"a":{"type":"string"}}', "a,b\n1,2\n", { a: "1", b: 2 }],
    [
      "--date-pattern a=dd/MM/yyyy --date-pattern b=MM/dd/yyyy",
      "a,b\n01/02/2026,01/02/2026\n",
      { a: "2026-02-01", b: "2026-01-02" },
    ],
    ["--array-separator |", "a,b\n1|2,3\n", { a: [1, 2], b: 3 }],
    ["--no-infer-types", "a,b\n1,2\n", { a: "1", b: "2" }],
    ["--settings types.json -d ;", "a;b\n1;2\n", { a: "1", b: "2" }],
    ['--edits [{"line":2,"column":"a","value":"7"}]', "a,b\n1,2\n", { a: 7, b: 2 }],
    ["--keys a,b --on-invalid skip", "a,b\n1,2\n1,2\n", { a: 1, b: 2 }],
    [
      '--region GB --fields {"a":{"type":"string","format":"phone"}}',
      "a,b\n020 7946 0018,2\n",
      { a: "+442079460018", b: 2 },
    ],
  ];
  for (const [flags, input, row] of cases) {
    const { stdout, stderr } = await run(`convert -f ndjson ${flags}`, input);
    assert.equal(stdout, `${JSON.stringify(row)}\n`, `${flags}\n${stderr}`);
  }
  assert.equal((await run("validate --limit columns=1", GOOD)).status, 1);
  assert.equal((await run(`validate --strict -s ${SCHEMA}`, GOOD.replace("id", "ID"))).status, 1);
});

test("encrypted output opens with age, and with the command; no key is logged", async () => {
  const { shell, run, read, list } = createWorkspace({ "a.csv": GOOD });
  const recipient = (await shell("age-keygen -o key.txt; age-keygen -y key.txt")).stdout;
  await run(`convert a.csv --encrypt-to ${recipient} -o a.csv.gz.age`);
  const expected = GOOD.replaceAll("\n", "\r\n");
  assert.equal((await shell("age -d -i key.txt a.csv.gz.age | gunzip")).stdout, expected);
  const { stdout, stderr } = await run("convert a.csv.gz.age --decrypt-with key.txt --json --log-dir logs");
  assert.equal(stdout, expected);
  assert.doesNotMatch(stderr + read(`logs/${list("logs")[0]}`), /AGE-SECRET/);
});

test("a passphrase comes from a file", async () => {
  const { blob } = await convert(GOOD, { encryptTo: { passphrase: "open sesame" } });
  const { run } = createWorkspace({
    "a.age": Buffer.from(await blob.arrayBuffer()),
    "secret.txt": "open sesame\r\n",
  });
  assert.equal((await run("validate a.age --passphrase-file secret.txt")).status, 0);
});

test("--log-dir gets every issue, in new files for each run", async () => {
  const { run, read, list } = createWorkspace({ "a.csv": `id,name\n${"x,a\n".repeat(50)}` });
  const args = `validate a.csv -s ${SCHEMA} --max-issues 1 --log-dir logs`;
  await Promise.all([run(args), run(args)]);
  assert.deepEqual(
    list("logs").map((name) => read(`logs/${name}`).match(/"event":"issue"/g).length),
    [50, 50],
  );
  await run(`${args}/steps --log-per-step --log-max-bytes 4K`);
  const steps = list("logs/steps").map((name) =>
    name
      .match(/_(\w+)\.ndjson/)[1]
      .split("_")
      .at(-1),
  );
  assert.deepEqual([...new Set(steps)].sort(), ["read", "repair", "validate"]);
  assert.ok(steps.length > 4);
});
