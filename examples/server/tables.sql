-- A committed batch, and the response to replay for its idempotency key.
create table if not exists batches (
  key text primary key,
  digest text not null,
  answer text not null,
  received_at timestamptz not null default now()
);

-- Every row received. A row that failed validation has no data, and is never processed.
create table if not exists staged_rows (
  id bigint generated always as identity primary key,
  batch_key text not null references batches,
  row_number bigint not null,
  file text,
  line bigint not null,
  data jsonb,
  processed boolean not null default false,
  unique (batch_key, row_number)
);
create index if not exists staged_rows_waiting on staged_rows (id) where not processed and data is not null;

create table if not exists transitions (
  staged_row bigint not null references staged_rows,
  state text not null check (state in ('pending', 'processed', 'failed')),
  reason text not null,
  at timestamptz not null default now(),
  primary key (staged_row, state)
);

create table if not exists products (
  sku text primary key,
  name text not null,
  price numeric not null,
  released date
);
