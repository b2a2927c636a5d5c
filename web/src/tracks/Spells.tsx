import { usePaged } from "../lib/paging";
import { Pager } from "../ui/Pager";
import { Alert } from "../ui/Status";
import { type Tables, table, type Where } from "./tables";
import { formatClock, formatDate, formatDuration, formatLength, joined, nameOfPerson } from "./words";

const PAGE = 25;

interface Props<Name extends "visits" | "trips"> {
  jobId: string;
  name: Name;
  title: string;
  where: Where;
  /** Whether to say whose each is. */
  named: boolean;
  isChosen(row: Tables[Name]): boolean;
  onChoose(row: Tables[Name]): void;
}

/** A place's visits or a route's trips. */
export function Spells<Name extends "visits" | "trips">(props: Props<Name>) {
  const { jobId, name, title, where, named, isChosen, onChoose } = props;
  const { data, error, pager } = usePaged((paging) => table(jobId, name, where, paging), PAGE, [where]);
  return (
    <div class="spells">
      <div class="row spread">
        <h3>{title}</h3>
        <Pager {...pager} />
      </div>
      <Alert message={error} />
      <ul aria-label={title}>
        {data?.items.map((row, index) => (
          <li key={pager.offset + index}>
            <button type="button" class="row" aria-pressed={isChosen(row)} onClick={() => onChoose(row)}>
              <span class="truncate">
                {joined(
                  named && nameOfPerson(row.person),
                  row.start ? formatDate(row.start) : `Trip ${pager.offset + index + 1}`,
                  formatClock(row),
                )}
              </span>
              <span class="muted">
                {joined(
                  "length_m" in row ? formatLength(row.length_m) : row.inferred && "inferred",
                  formatDuration(row.duration_min),
                )}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
