import type { Format } from "../api/types";

interface Props {
  formats: Format[];
  disabled: boolean;
  onChoose(format: string): void;
}

/** A line for each of a space's own tables, with the kinds of file that it comes in. */
export function TableFormats({ formats, disabled, onChoose }: Props) {
  const tables = [...new Set(formats.map(({ table }) => table))];
  const wordsOf = ({ title }: Format) => title.split(", as ");
  return tables.map((table) => {
    const own = formats.filter((format) => format.table === table);
    return (
      <div key={table} class="row table-formats">
        <span>{own[0] && wordsOf(own[0])[0]}</span>
        {own.map((format) => (
          <button
            key={format.name}
            type="button"
            class="chip"
            aria-label={format.title}
            disabled={disabled}
            onClick={() => onChoose(format.name)}
          >
            {wordsOf(format).at(-1)}
          </button>
        ))}
      </div>
    );
  });
}
