import { ToolfaceError } from "../../core/errors.ts";

/**
 * What takes a database from each format to the next, in SQL that SQLite and PostgreSQL share. A released step
 * never changes: add another. Heads and versions are JSON text, which can hold a NUL as PostgreSQL's text cannot.
 */
const MIGRATIONS = [
  `
  create table toolface_workspaces (
    id text primary key,
    sequence bigint not null
  );
  create table toolface_components (
    workspace text not null,
    name text not null,
    sequence bigint not null,
    head text not null,
    primary key (workspace, name)
  );
  create index toolface_changes on toolface_components (workspace, sequence);
  create table toolface_versions (
    workspace text not null,
    name text not null,
    version integer not null,
    body text not null,
    primary key (workspace, name, version)
  );
`,
  `
  create table toolface_calls (
    id text primary key,
    fingerprint text not null,
    deadline bigint not null,
    expires bigint not null,
    result text
  );
  create index toolface_expiry on toolface_calls (expires);
`,
];

export const FORMAT = MIGRATIONS.length;

export const CREATE_FORMAT_TABLE = "create table if not exists toolface_format (version integer not null)";
export const READ_FORMAT = "select coalesce(max(version), 0) as version from toolface_format";

/** The SQL that brings a database of format `found` up to date. Run it in the transaction that read that number. */
export function migrationFrom(found: number, place: string): string | undefined {
  if (found > FORMAT) {
    throw new ToolfaceError(
      "newer_format",
      `${place} has format ${found}, and this Toolface reads up to ${FORMAT}. Upgrade Toolface; nothing was changed.`,
    );
  }
  return found < FORMAT
    ? `${MIGRATIONS.slice(found).join("")} insert into toolface_format values (${FORMAT});`
    : undefined;
}
