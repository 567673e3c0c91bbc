import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { createTextHandler, root } from "../support/server.mjs";
import { useSite } from "./site.mjs";

const contents = `import { z } from "zod";
  z.config({ jitless: true });
  const control = document.querySelector("csv-preflight");
  control.options = { references: { teams: new File(["id\\n1\\n2\\n"], "teams.csv") }, minRows: 2 };
  control.schema = z
    .object({
      email: z.email().transform((email) => email.toLowerCase()).meta({ title: "Mail", unique: true }),
      team: z.int().refine(async (team) => team !== 2, "That team is full."),
    })
    .meta({ foreignKeys: [{ fields: "team", reference: { resource: "teams", fields: "id" } }] });`;
const { outputFiles } = await build({
  stdin: { contents, resolveDir: root },
  bundle: true,
  write: false,
  format: "esm",
});
const open = useSite({ "/app.js": createTextHandler(outputFiles[0].text, "text/javascript") });

test("a Zod schema gives the expected columns, and its functions run again after an edit", async (context) => {
  const user = await open(context, "", "");
  await user.page.addScriptTag({ url: "/app.js", type: "module" });
  await user.waitForText("Mail");
  await user.choose("Mail,Team\nAda@X.com,1\nbo@x.com,2\ncy@x.com,1\n");
  await user.waitForText(/That team is full/);
  assert.equal(await user.isValid(), false);
  await user.cell("2").click();
  await user.enterText("1");
  assert.equal(await user.submitForm(), "email,team\r\nada@x.com,1\r\nbo@x.com,1\r\ncy@x.com,1\r\n");
});
