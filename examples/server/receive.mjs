// The first step: a batch is validated and staged, in one transaction with its idempotency key.

import { createHash } from "node:crypto";
import { HttpError } from "./http-error.mjs";
import { validateBatch } from "./validate.mjs";

const CLAIM_KEY_SQL =
  "insert into batches (key, digest, answer) values ($1, $2, $3) on conflict do nothing returning key";

const STAGE_ROWS_SQL = `
  with sent as (
    select * from jsonb_to_recordset($2::jsonb) as sent(row bigint, file text, line bigint, data jsonb, reason text)
  ), staged as (
    insert into staged_rows (batch_key, row_number, file, line, data)
    select $1, "row", file, line, data from sent order by "row"
    returning id, row_number
  )
  insert into transitions (staged_row, state, reason)
  select id, case when reason is null then 'pending' else 'failed' end, coalesce(reason, 'Received.')
  from staged join sent on sent.row = row_number`;

/** Returns the response body. A repeated `key` gets its first response, and changes nothing. */
export async function receiveBatch(database, key, body) {
  const rows = await validateBatch(body.toString());
  const result = {
    failed: rows.filter(({ reason }) => reason).map(({ row, reason }) => ({ row, message: reason })),
  };
  const digest = createHash("sha256").update(body).digest("hex");
  return database.transaction(async (transaction) => {
    // If another transaction is inserting the same key, this blocks until it ends.
    const claim = await transaction.query(CLAIM_KEY_SQL, [key, digest, JSON.stringify(result)]);
    if (claim.rows.length > 0) {
      await transaction.query(STAGE_ROWS_SQL, [key, JSON.stringify(rows)]);
      return result;
    }
    const stored = await transaction.query("select digest, answer from batches where key = $1", [key]);
    const [batch] = stored.rows;
    if (batch.digest !== digest) throw new HttpError(422, "This Idempotency-Key was used for other rows.");
    return JSON.parse(batch.answer);
  });
}
