import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Column, Paging, Rows } from "../api/types";
import { formatCell } from "../lib/format";
import { usePaged } from "../lib/paging";
import { Pager } from "../ui/Pager";
import { Alert, Spinner } from "../ui/Status";
import "./table.css";

const MAX_PAGE_ROWS = 50;
/** A table with thousands of columns gets shorter pages, so that it still scrolls. */
const MAX_PAGE_CELLS = 5000;

interface Props {
  title: ComponentChildren;
  actions?: ComponentChildren;
  columns: Column[];
  load(paging: Paging): Promise<Rows>;
  /** All that `load` depends on. */
  inputs: unknown[];
}

export function RowsTable({ title, actions, columns, load, inputs }: Props) {
  const limit = Math.min(MAX_PAGE_ROWS, Math.ceil(MAX_PAGE_CELLS / columns.length));
  const { data, error, loading, pager } = usePaged(load, limit, inputs);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (data && scroller.current) scroller.current.scrollTop = 0;
  }, [data]);

  const first = data?.rows[0];
  const shown = columns.filter(({ name }) => !first || Object.hasOwn(first, name));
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
                {shown.map(({ name, type, role }) => (
                  <th key={name} scope="col" class={type}>
                    {name}
                    <small>{role === "feature" ? type : role}</small>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {data.rows.map((row, index) => (
                <tr key={index}>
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
