// Prints the result of the named case, and then whether the next call works.

import { validate } from "csv-preflight";
import { CASES } from "./cases.mjs";

const [makeArguments] = CASES[process.argv[2]];
const { code, message } = await validate(...makeArguments()).then(
  ({ issues }) => issues.find(({ severity }) => severity === "error"),
  (error) => error,
);
console.log(JSON.stringify([`${code}: ${message}`, (await validate("a,b\n1,2\n")).valid]));
