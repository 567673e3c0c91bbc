import "csv-preflight/element/react";
import type { Schema } from "csv-preflight";
import { useState } from "react";

const schema: Schema = {
  fields: [
    { name: "email", format: "email", constraints: { required: true, unique: true } },
    { name: "seats", type: "integer", constraints: { minimum: 1 } },
  ],
};

export function ImportForm() {
  const [rows, setRows] = useState(0);
  return (
    <form method="post" action="/import" encType="multipart/form-data">
      <label htmlFor="members">Members</label>
      <csv-preflight
        id="members"
        name="members"
        required
        invalid-rows="skip"
        schema={schema}
        options={{ format: "ndjson" }}
        onpick={() => setRows(0)}
        onpreflight={({ detail }) =>
          setRows(detail.file && detail.report ? detail.report.counts.accepted : 0)
        }
      />
      <button type="submit">Import {rows} members</button>
    </form>
  );
}
