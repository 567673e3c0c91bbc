import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { BAD, createWorkspace, GOOD, SCHEMA } from "./command.mjs";

const FILES = { "good.csv": GOOD, "bad.csv": BAD, "schema.json": `\ufeff${SCHEMA}` };

test("the exit status distinguishes a valid file, an invalid one and a usage error", async () => {
  const { run } = createWorkspace({
    ...FILES,
    "empty.csv": "",
    "gap.csv": `${GOOD}3,\n`,
    "cut.gz": gzipSync(GOOD).subarray(0, 25),
  });
  const cases = [
    ["validate good.csv --schema schema.json", 0, /^Valid\. 2 records: 2 accepted\.\n$/],
    ["validate good.csv --quiet", 0, /^$/],
    [
      "validate bad.csv -s schema.json",
      1,
      /^bad\.csv:3: .*"x".*\nInvalid\. 2 records: 1 accepted, 1 rejected\.\n$/,
    ],
    ["convert bad.csv -s schema.json", 1, /^bad\.csv:3: .*Nothing was written\.\n$/s],
    ["validate empty.csv", 1, /empty/],
    ["validate cut.gz", 1, /cut\.gz/],
    ["", 2, /Usage/],
    ["valdate good.csv", 2, /Did you mean validate/],
    ["validate good.csv --shema x", 2, /Did you mean --schema/],
    ["validate none.csv", 2, /No file matches "none\.csv"/],
    ["validate good.csv -s none.json", 2, /no such file/],
    ["validate good.csv -s good.csv", 2, /not JSON/],
    ['validate good.csv -s {"fields":[{"name":"id","type":"intger"}]}', 2, /integer/],
    ["validate good.csv --head many", 2, /whole number/],
    ["validate good.csv --log-hourly", 2, /--log-dir/],
    ["validate - -", 2, /only once/],
    ["convert good.csv --format jsn", 2, /json/],
    ["convert good.csv --rejected r.csv", 2, /--on-invalid skip/],
    ["convert good.csv -o none/out.csv", 2, /Could not write none\/out\.csv/],
    ["convert good.csv -o out.csv.age", 2, /--encrypt-to/],
    ["convert good.csv -o out.xls", 2, /not write \.xls .*\.xlsx/],
    ["convert good.csv -o out.TSV.gz", 2, /not write \.tsv/],
    ["convert good.csv -o out.tsv -f csv", 0, /^Valid/],
    ["validate good.csv --limit columns=1", 1, /raise --limit columns\./],
    ["validate good.csv --header-case snak", 2, /option --header-case is wrong/],
    ['validate gap.csv --fields {"name":{"constraints":{"required":true}}}', 1, /needs one\.\n/],
    ["convert good.csv -o .", 2, /it is a directory/],
    ["validate good.csv --decrypt-with AGE-SECRET-KEY-1ABC", 2, /^(?!.*1ABC).*--decrypt-with/],
  ];
  for (const [args, status, message] of cases) {
    const result = await run(args);
    assert.match(result.stderr, message, args);
    assert.deepEqual([result.status, result.stdout], [status, ""], args);
  }
  assert.match((await run("--version")).stdout, /^\d+\.\d+\.\d+\n$/);
  assert.equal((await run("convert --help")).status, 0);
});

test("infer prints a schema that validate takes", async () => {
  const { run, read } = createWorkspace({ "good.csv": GOOD.replaceAll(",", ";"), "bad.csv": BAD });
  const { status, stderr } = await run("infer good.csv -o inferred.json");
  assert.equal(status, 0);
  assert.match(stderr, /delimiter ";"/);
  assert.deepEqual(
    JSON.parse(read("inferred.json")).fields.map(({ type }) => type),
    ["integer", "string"],
  );
  assert.equal((await run("validate bad.csv -s inferred.json")).status, 1);
});

test("--json gives the report, or the error, wherever the data is not", async () => {
  const { run } = createWorkspace(FILES);
  const cases = [
    ["validate bad.csv -s schema.json", "stdout", (it) => it.issues[0].line, 3],
    ["infer good.csv --head 1", "stdout", (it) => it.head, [{ id: 1, name: "Anna" }]],
    ["convert good.csv -o out.csv", "stdout", (it) => it.counts.accepted, 2],
    ["convert good.csv", "stderr", (it) => it.valid, true],
    ["convert bad.csv -s schema.json", "stderr", (it) => it.valid, false],
    ["validate none.csv", "stdout", (it) => it.error.code, "unreadable"],
  ];
  for (const [args, stream, pick, expected] of cases) {
    assert.deepEqual(pick(JSON.parse((await run(`${args} --json`))[stream])), expected, args);
  }
});

test("globs, directories and standard input form one table", async () => {
  const { run } = createWorkspace({ "in/b.csv": "name;id\nBo;2\n", "in/a.csv": "id,name\n1,Anna\n" });
  const cases = [
    ["in/*.csv", "1,Anna 2,Bo"],
    ["in --glob b.*", "2,Bo"],
    ["", "3,Cy"],
    ["in/a.csv - in/b.csv", "1,Anna 3,Cy 2,Bo"],
  ];
  for (const [files, rows] of cases) {
    const { stdout } = await run(`convert ${files} -s ${SCHEMA}`, gzipSync("id,name\n3,Cy\n"));
    assert.equal(stdout.replaceAll("\r\n", " "), `id,name ${rows} `, files);
  }
  assert.match((await run(`validate -s ${SCHEMA}`, BAD)).stderr, /^<stdin>:3: /);
  assert.match((await run(`validate in/a.csv - -s ${SCHEMA}`, BAD)).stderr, /^<stdin>:3: /);
});

test("control characters from a file are escaped", async () => {
  const { run } = createWorkspace({
    "a\x1b[2J.csv": 'id,name\n1,a\n2,b\n"\x1b]0;x\x07\nb.csv:1: \u009b\u202e",Bo\n',
  });
  const { stdout, stderr } = await run(`validate *.csv -s ${SCHEMA} --json`);
  assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
  assert.match(stderr, /^a\\u001b\[2J\.csv:4: .*\\u001b\]0;x/m);
  assert.doesNotMatch(stderr, /^b\.csv/m);
  assert.equal(JSON.parse(stdout).issues.at(-1).value, "\x1b]0;x\x07\nb.csv:1: \u009b\u202e");
});

test("repairs, and issues past --max-issues, are reported", async () => {
  const { run } = createWorkspace({ "a.csv": 'id,name\n1,"Anna "Ann" Lee"\nx,a\ny,b\nz,c\n' });
  const { stderr } = await run(`validate a.csv -s ${SCHEMA} --max-issues 1`);
  assert.match(stderr, /^a\.csv:2: repaired .*"Anna ""Ann"" Lee"$/m);
  assert.match(stderr, /^2 more issues\./m);
});

test("an open question prints flags that answer it, when pasted into a shell", async () => {
  for (const name of ["due", "it's $(due) `x`", "a=b", "a\u202eb"]) {
    const schema = JSON.stringify({ fields: [{ name: "id" }, { name, type: "date" }] });
    const { run, shell } = createWorkspace({ "a.csv": `id,${name}\n1,01/02/2026\n`, "schema.json": schema });
    const { status, stderr } = await run("validate a.csv -s schema.json");
    assert.equal(status, 1);
    const dates = [];
    for (const flag of stderr.match(/^ +--answer .*/gm)) {
      dates.push((await shell(`"$COMMAND" convert a.csv -s schema.json ${flag}`)).stdout.match(/1,(.*)/)[1]);
    }
    assert.deepEqual(dates.sort(), ["2026-01-02", "2026-02-01"], name);
  }
});

test("a terminal gets a progress bar, which is cleared", {
  skip: process.platform !== "linux",
}, async () => {
  const { shell } = createWorkspace({ "a.csv": `id,name\n${"1,Anna\n".repeat(300_000)}` });
  const { stdout } = await shell(`script -qec '"$COMMAND" validate a.csv' /dev/null`);
  assert.match(stdout, /\[[#-]{24}\] \d+%/);
  assert.ok(stdout.includes("\r\x1b[KValid. 300,000 records"));
});

test("a question about totals is answered with skip or keep", async () => {
  const { run } = createWorkspace({ "a.csv": "item,price\nLamp,19\nDesk,240\nTotal,259\n" });
  const open = await run("validate a.csv");
  assert.equal(open.status, 1);
  assert.match(open.stderr, /--answer totals=skip/);
  assert.equal(
    (await run("convert a.csv --answer totals=skip")).stdout,
    "item,price\r\nLamp,19\r\nDesk,240\r\n",
  );
  assert.match((await run("convert a.csv --answer totals=keep")).stdout, /\r\nTotal,259\r\n$/);
});
