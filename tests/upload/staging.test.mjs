// Which rows a job has, and when two files are the same job.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createXlsx } from "../support/xlsx-file.mjs";
import { useSite } from "./site.mjs";

const open = useSite();

test("the same rows are the same job, however they were saved", async (t) => {
  const { page } = await open(t);
  const fields = [{ name: "name" }, { name: "price", type: "number" }];
  const cases = [
    ["name,price\nAnna,1299.50\nBo,2\n", true],
    ["\ufeffname;price\r\nAnna;1.299,50\r\nBo;2\r\n", true],
    ['price,name\n"1299.50","Anna"\n\n"2","Bo"', true],
    ["name,price\nAnna,1299.5\nBo,2.00\n", true],
    ["name,price\nAnna,1299.51\nBo,2\n", false],
    ["name,price\nAnna,1299.50\nBo,20\n", false],
    ["name,price\nBo,2\nAnna,1299.50\n", false],
    ["name,price\nAnna,1299.50\n", false],
  ];
  const ids = [];
  for (const [text, isSame] of cases) {
    ids.push(
      await page.evaluate(async ([csv, schema]) => (await stage(csv, { schema })).id, [text, { fields }]),
    );
    assert.equal(ids.at(-1) === ids[0], isSame, text);
  }
  const { jobs, values, drafts } = await page.evaluate(() => readAllStores());
  assert.deepEqual([jobs.length, values.length, drafts.length], [5, 5, 0]);
});

test("a job has the written fields, and countries load in the worker", async (t) => {
  const { page } = await open(t);
  const fields = [
    { name: "name", output: false },
    { name: "surname", derive: { split: "name", part: "last" } },
    { name: "country", format: "country" },
  ];
  const rows = await page.evaluate(
    async (schema) => collectRows((await stage("name,country\nAda Lovelace,UK\n", { schema })).rows()),
    { fields },
  );
  assert.deepEqual(rows[0].values, { surname: "Lovelace", country: "GB" });
});

test("a workbook is the same job as its CSV, with the sheet's row numbers as lines", async (t) => {
  const { page } = await open(t);
  const workbook = createXlsx({ People: [["People"], [], ["id", "name"], [1, "Person 1"], [2, "Person 2"]] });
  const result = await page.evaluate(
    async (bytes) => {
      const job = await stage(new File([Uint8Array.from(bytes)], "people.xlsx"));
      const lines = (await collectRows(job.rows())).map(({ line }) => line);
      return [lines, job.id === (await stage(createPeopleFile(2))).id];
    },
    [...workbook],
  );
  assert.deepEqual(result, [[4, 5], true]);
});

test("a file of many blocks keeps its identity and every row's line, whatever its chunks", async (t) => {
  const { page } = await open(t);
  const result = await page.evaluate(async () => {
    const first = await stage(createPeopleFile(30_000));
    const spelled = (await createPeopleFile(30_000).text()).replace(/^(.*),(.*)\n/gm, '"$1";"$2"\r\n');
    const second = await stage(spelled);
    const rows = await collectRows(second.rows());
    const wrong = rows.filter(
      ({ row, line, values }, at) => row !== at + 1 || line !== row + 1 || values.id !== row,
    );
    return [first.id === second.id, first.resumed, second.resumed, second.name, rows.length, wrong];
  });
  assert.deepEqual(result, [true, false, true, "people.csv", 30_000, []]);
});

test("rows keep their lines past blank lines, line breaks and rejected rows, across blocks", async (t) => {
  const { page } = await open(t);
  const result = await page.evaluate(async () => {
    let [text, line] = ["line,note\n", 2];
    for (let row = 0; row < 20_000; row++) {
      const record = `${row % 101 === 0 ? "none" : line},${row % 7 === 0 ? '"a\nb"' : "c"}\n${row > 15_000 ? "\n" : ""}`;
      text += record;
      line += record.split("\n").length - 1;
    }
    const schema = { fields: [{ name: "line", type: "integer" }, { name: "note" }] };
    const rows = await collectRows((await stage(text, { schema, onInvalid: "skip" })).rows());
    return [rows.length, rows.filter(({ line, values }) => line !== values.line)];
  });
  assert.deepEqual(result, [20_000 - 199, []]);
});

test("a row larger than a block, and odd text, arrive unchanged", async (t) => {
  const { page, requests } = await open(t);
  const texts = ["x".repeat(1_500_000), 'a "b",\t\n\\ \u2028 é 😀', '"values":{"row":1}', "last"];
  const csv = `id,text\n${texts.map((text, id) => `${id},"${text.replaceAll('"', '""')}"\n`).join("")}`;
  await page.evaluate(async (csv) => (await stage(csv)).upload({ url: "/imports" }), csv);
  assert.deepEqual(
    requests.map(({ body }) => body.split("\n").length - 1),
    [1, 3],
  );
  const sent = requests.flatMap(({ body }) => body.trim().split("\n")).map((line) => JSON.parse(line));
  assert.deepEqual(
    sent.map(({ values }) => values.text),
    texts,
  );
});

test("missing values and columns that rowSchema adds are sent by name, and names are part of the identity", async (t) => {
  const { page, requests } = await open(t);
  const ids = await page.evaluate(async () => {
    const validate = (row) => ({ value: row.a === 2 ? { ...row, late: true } : row });
    const rowSchema = { "~standard": { version: 1, vendor: "test", validate } };
    const job = await stage("a,b\n1,\n,3\nNA,NA\n2,4\n", { rowSchema });
    await job.upload({ url: "/imports", batchRows: 2 });
    return [(await stage("a,b\n1,2\n")).id, (await stage("a,c\n1,2\n")).id];
  });
  assert.notEqual(...ids);
  assert.deepEqual(
    requests.flatMap(({ body }) => body.match(/(?<="values":).*(?=})/g)),
    [
      '{"a":1,"b":null,"late":null}',
      '{"a":null,"b":3,"late":null}',
      '{"a":null,"b":null,"late":null}',
      '{"a":2,"b":4,"late":true}',
    ],
  );
});

test("what is staged is what convert writes as NDJSON", async (t) => {
  const { page } = await open(t);
  const schema = {
    fields: [
      { name: "id", type: "integer" },
      { name: "due", type: "date" },
    ],
  };
  const cases = {
    "a format that is resolved late": [
      [`id,due\n${"1,01/02/2026\n".repeat(40_000)}${"2,13/02/2026\n".repeat(10)}`],
      { schema },
    ],
    "a type that is resolved late": [[`id,code\n${"1,2\n".repeat(100_000)}2,x\n`], {}],
    "columns in another order": [["a,b\n1,x\n", "b,a\ny,2\n"], {}],
    "kept columns": [["x,id,due,y\na,1,,b\n", "y,due,id,x\nc,,2,d\n"], { schema, extraColumns: "keep" }],
    "a column that one file lacks": [
      ["id\n1\n", "id,due\n2,2026-01-31\n"],
      { schema: { ...schema, fieldsMatch: "superset" } },
    ],
    "renamed columns": [["a,b,c\n1,2,3\n"], { columns: { c: "z", a: "a" } }],
    "empty text": [["a,b\n,\n1,\n"], { inferTypes: false }],
  };
  for (const [name, call] of Object.entries(cases)) {
    const [staged, written] = await page.evaluate(async ([source, options]) => {
      const { convert } = await import("/dist/browser/index.js");
      const rows = await collectRows((await stage(source, options)).rows());
      const { blob } = await convert(source, { ...options, format: "ndjson" });
      return [rows.map(({ values }) => `${JSON.stringify(values)}\n`).join(""), await blob.text()];
    }, call);
    assert.ok(written !== "" && staged === written, name);
  }
});

test("a JSON cell that spans lines stays one row", async (t) => {
  const { page, requests } = await open(t);
  const schema = { fields: [{ name: "id" }, { name: "data", type: "object" }] };
  const csv = 'id,data\na,"{\r\n\t""n"": 1\n}"\nb,{}\n';
  await page.evaluate(async (it) => (await stage(...it)).upload({ url: "/imports" }), [csv, { schema }]);
  assert.deepEqual(requests[0].body.match(/(?<="data":).*(?=}})/g), ['{"n":1}', "{}"]);
});

test("a number loses only the zeros that end its fraction", async (t) => {
  const { page, requests } = await open(t);
  const cases = {
    "2.50": "2.5",
    "100.00": "100",
    100: "100",
    "0.0": "0",
    0: "0",
    "-.050": "-0.05",
    "1.5E10": "1.5E10",
  };
  const schema = { fields: [{ name: "n", type: "number" }] };
  const csv = `n\n${Object.keys(cases).join("\n")}`;
  await page.evaluate(async (it) => (await stage(...it)).upload({ url: "/imports" }), [csv, { schema }]);
  assert.deepEqual(requests[0].body.match(/(?<="n":)[^}]+/g), Object.values(cases));
});

test("rows of several files name theirs", async (t) => {
  const { page, requests } = await open(t);
  await page.evaluate(async () => {
    const files = [
      new File(["id,n\n1,a\n2,b\n"], 'a "1".csv'),
      new File(["id,n\n3,c\n"], "bé.csv"),
      "id,n\n4,d\n",
    ];
    await (await stage(files)).upload({ url: "/imports" });
  });
  assert.deepEqual(requests[0].body.split("\n"), [
    '{"row":1,"line":2,"file":"a \\"1\\".csv","values":{"id":1,"n":"a"}}',
    '{"row":2,"line":3,"file":"a \\"1\\".csv","values":{"id":2,"n":"b"}}',
    '{"row":3,"line":2,"file":"bé.csv","values":{"id":3,"n":"c"}}',
    '{"row":4,"line":2,"file":"file 3","values":{"id":4,"n":"d"}}',
    "",
  ]);
});

test("wrong options are named", async (t) => {
  const { page } = await open(t);
  const cases = [
    [() => captureError(stage(createPeopleFile(1), { scope: {} })), /"scope" must be a string or a number/],
    [() => captureError(stage(createPeopleFile(1), { encryptTo: "age1" })), /"encryptTo" must be left out/],
    [() => captureError(stage(createPeopleFile(1), { shema: {} })), /schema/],
    [() => captureError(listImports({ scop: "a" })), /"scop" is unknown/],
    [() => captureError(stage(createPeopleFile(1)).then((job) => job.upload())), /"url", or a "send"/],
    [
      () => captureError(stage(createPeopleFile(1)).then((job) => job.upload({ url: "ftp://localhost/" }))),
      /http or https/,
    ],
    [
      () => captureError(stage(createPeopleFile(1)).then((job) => job.upload({ batchRows: 0 }))),
      /whole number from 1/,
    ],
    [
      () => captureError(stage(createPeopleFile(1)).then((job) => job.upload({ headers: { "a b": "c" } }))),
      /valid headers/,
    ],
  ];
  for (const [call, message] of cases) {
    const error = await page.evaluate(call);
    assert.equal(error.code, "options", `${call}`);
    assert.match(error.message, message);
  }
});

test("in Node the entry loads, and says that it needs a browser", async () => {
  const { stage } = await import("csv-preflight/upload");
  await assert.rejects(stage("a\n1\n"), { name: "UploadError", code: "unsupported" });
});
