import { useId, useRef } from "preact/hooks";
import { catalog } from "../api";
import { exported } from "../api/files";
import { useAction, useLoad } from "../lib/async";
import { save } from "../lib/files";
import { plural } from "../lib/format";
import { largestFirst, type Shown } from "../result/shown";
import { Icon } from "../ui/Icon";
import { Alert } from "../ui/Status";
import { snapshot } from "./snapshot";
import { TableFormats } from "./TableFormats";
import "./export.css";

type Props = Pick<Shown, "dataset" | "job"> & { frame: Pick<Shown["frame"], "summary"> };

export function ExportMenu({ dataset, job, frame: { summary } }: Props) {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const formats = useLoad(catalog.formats, []);
  const { busy, error, run } = useAction();
  const hasRole = (wanted: string) => dataset.columns.some(({ role }) => role === wanted);
  const hasPlaces = summary.layout.kind === "map" || (hasRole("latitude") && hasRole("longitude"));

  /** A picture is of what is on show, with its axes, zoom and basemap. The server's is for views that have none. */
  async function fileOf(format: string): Promise<File> {
    const element = document.querySelector<HTMLElement>("[data-snapshot]");
    if (format !== "png" || !element) return exported(job.id, summary.m, format);
    const legend = element.dataset.snapshot === "legend" ? largestFirst(summary) : [];
    const name = `${dataset.name.split(".")[0]}-${summary.m}-clusters.png`;
    return new File([await snapshot(element, legend)], name);
  }

  const choose = (format: string) =>
    run(async () => {
      save(await fileOf(format));
      menu.current?.hidePopover();
    });

  return (
    <>
      <button type="button" class="button" popovertarget={id}>
        <Icon name="download" />
        Export
        <Icon name="down" />
      </button>
      <div ref={menu} id={id} popover="auto" class="export-menu floating" aria-busy={busy}>
        <p class="hint">{busy ? "Preparing the file…" : `With ${plural(summary.m, "cluster")}`}</p>
        <TableFormats
          formats={formats.data?.filter(({ table }) => table && summary.tables.includes(table)) ?? []}
          disabled={busy}
          onChoose={choose}
        />
        {formats.data
          ?.filter((format) => !format.table && (hasPlaces || !format.needs_places))
          .map(({ name, title, suffix }) => (
            <button key={name} type="button" class="row spread" disabled={busy} onClick={() => choose(name)}>
              {name === "png" ? "Picture, as PNG" : title}
              <span class="hint">{suffix.slice(suffix.lastIndexOf("."))}</span>
            </button>
          ))}
        <Alert message={error ?? formats.error} />
      </div>
    </>
  );
}
