CREATE TYPE mood AS ENUM ('calm', 'cross');
CREATE TABLE all_types (
  id integer PRIMARY KEY,
  yes boolean, i16 smallint, i64 bigint, f real, dbl double precision,
  price numeric(10,2), anything numeric, cash money,
  d date, t time, tz timetz, ts timestamp, ts3 timestamp(3), tstz timestamptz, span interval,
  uid uuid, doc jsonb, address inet, feeling mood, bin bytea, bits bit(4), one bit,
  numbers integer[], words text[], uids uuid[], prices numeric(4,1)[], days date[], ref oid, spot point
);
CREATE TABLE people (
  id integer PRIMARY KEY,
  name text NOT NULL,
  age integer NOT NULL
);
