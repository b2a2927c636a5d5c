import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Column, Paging } from "../api/types";
import { formatCell } from "../lib/format";
import { usePaged } from "../lib/paging";
import { Pager } from "../ui/Pager";
import { Alert, Spinner } from "../ui/Status";
import "./table.css";

const MAX_PAGE_ROWS = 50;
/** A table with thousands of columns gets shorter pages, so that it still scrolls. */
const MAX_PAGE_CELLS = 5000;

interface Page {
  total: number;
  rows: Record<string, unknown>[];
  /** For each row, its cells under the `lead` titles. */
  lead?: ComponentChildren[][];
}

/** A column's name, and what it is. */
function plainHeading({ name, type, role }: Column) {
  return (
    <>
      {name}
      <small>{role === "feature" ? type : role}</small>
    </>
  );
}

/** An earlier result's rows may have columns that the dataset has since lost, and lack some that it has. */
function columnsOf(row: object, columns: Column[]): Column[] {
  const known = new Set(columns.map(({ name }) => name));
  const lost = Object.keys(row).filter((name) => !known.has(name));
  return [
    ...columns.filter(({ name }) => Object.hasOwn(row, name)),
    ...lost.map((name): Column => ({ name, type: "text", role: "ignore", format: null, derived: false })),
  ];
}

interface Props {
  title: ComponentChildren;
  actions?: ComponentChildren;
  columns: Column[];
  /** Shows only these of the columns. */
  only?: Column[];
  /** The titles of cells that come before the user's own. */
  lead?: string[];
  heading?(column: Column): ComponentChildren;
  load(paging: Paging): Promise<Page>;
  /** All that `load` depends on. */
  inputs: unknown[];
}

export function RowsTable({
  title,
  actions,
  columns,
  only,
  lead,
  heading = plainHeading,
  load,
  inputs,
}: Props) {
  const limit = Math.min(MAX_PAGE_ROWS, Math.ceil(MAX_PAGE_CELLS / columns.length));
  const { data, error, loading, pager } = usePaged(load, limit, inputs);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (data && scroller.current) scroller.current.scrollTop = 0;
  }, [data]);

  const first = data?.rows[0];
  const shown = only ?? (first ? columnsOf(first, columns) : columns);
  return (
    <section class="rows" aria-label="Rows">
      <header>
        <div class="row rows-title">{title}</div>
        <Pager {...pager} />
        {actions}
      </header>
      <Alert message={error} />
      {!data && !error && <Spinner />}
      {data && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div ref={scroller} class="rows-scroller" tabIndex={0} aria-busy={loading}>
          <table>
            <thead>
              <tr>
                {lead?.map((name) => (
                  <th key={`lead ${name}`} scope="col" class="lead">
                    {name}
                  </th>
                ))}
                {shown.map((column) => (
                  <th key={column.name} scope="col" class={column.type}>
                    {heading(column)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {data.rows.map((row, index) => (
                <tr key={index}>
                  {data.lead?.[index]?.map((cell, at) => (
                    <td key={`lead ${lead?.[at]}`} class="lead">
                      {cell}
                    </td>
                  ))}
                  {shown.map(({ name, type }) => (
                    <td key={name} class={type} title={type === "text" ? formatCell(row[name]) : undefined}>
                      {formatCell(row[name])}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}
