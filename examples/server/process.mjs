// The second step: staged rows go into the target table.

// One statement sets the flag, writes the product and records the transition, so a row gets all three or none.
// Of two staged rows with one key, the later wins.
const PROCESS_ROWS_SQL = `
  with claimed as (
    update staged_rows set processed = true
    where id in (select id from staged_rows where not processed and data is not null order by id limit 5000)
    returning id, data
  ), written as (
    insert into products
    select distinct on (product.sku) product.*
    from claimed, jsonb_populate_record(null::products, data) as product
    order by product.sku, claimed.id desc
    on conflict (sku) do update set name = excluded.name, price = excluded.price, released = excluded.released
  )
  insert into transitions (staged_row, state, reason)
  select id, 'processed', 'Written to products.' from claimed
  returning staged_row`;

/** Returns the number of rows processed. Idempotent, and safe to call concurrently. */
export async function processRows(database) {
  for (let rowCount = 0; ;) {
    const { rows } = await database.transaction(async (transaction) => {
      await transaction.query("select pg_advisory_xact_lock(hashtext('process products'))");
      return transaction.query(PROCESS_ROWS_SQL);
    });
    if (rows.length === 0) return rowCount;
    rowCount += rows.length;
  }
}
