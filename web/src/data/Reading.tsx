import type { Dataset } from "../api/types";
import { Field } from "../settings/Field";
import { Select } from "../ui/Select";
import type { Change } from "./useChange";

type Options = [value: string | boolean, title: string][];

const ENCODINGS: Options = [
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["windows-1252", "Western (Windows-1252)"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["windows-1257", "Baltic (Windows-1257)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["windows-1253", "Greek (Windows-1253)"],
  ["windows-1254", "Turkish (Windows-1254)"],
  ["windows-1255", "Hebrew (Windows-1255)"],
  ["windows-1256", "Arabic (Windows-1256)"],
  ["mac-roman", "Mac Roman"],
  ["cp932", "Japanese (Shift JIS)"],
  ["gb18030", "Chinese (GB 18030)"],
  ["big5", "Chinese (Big5)"],
  ["cp949", "Korean (EUC-KR)"],
];

/** The choices that a reader otherwise makes by itself. */
export function Reading({
  dataset: { options, sheet, sheets },
  change,
}: {
  dataset: Dataset;
  change: Change;
}) {
  function menu(
    name: "sheet" | "header" | "decimal" | "date_order" | "encoding",
    label: string,
    offered: Options,
  ) {
    const value = (name === "sheet" ? sheet : options[name]) ?? null;
    const isOffered = value === null || offered.some(([each]) => each === value);
    const all = [
      ...(name === "sheet" ? [] : [[null, "Automatic"] as const]),
      ...offered,
      ...(isOffered ? [] : [[value, String(value)] as const]),
    ];
    return (
      <Field label={label}>
        {(id) => (
          <Select
            id={id}
            options={all.map(([each, title]) => [JSON.stringify(each), title])}
            value={JSON.stringify(value)}
            onChange={(text) => change({ [name]: JSON.parse(text) })}
          />
        )}
      </Field>
    );
  }

  return (
    <div class="reading">
      {sheets.length > 1 &&
        menu(
          "sheet",
          "Sheet",
          sheets.map((name) => [name, name]),
        )}
      {menu("header", "First row", [
        [true, "Column names"],
        [false, "Data"],
      ])}
      {menu("decimal", "Decimal mark", [
        ["point", "Point: 1,234.5"],
        ["comma", "Comma: 1.234,5"],
      ])}
      {menu("date_order", "Date order", [
        ["day_first", "Day first: 31/12"],
        ["month_first", "Month first: 12/31"],
      ])}
      {menu("encoding", "Encoding", ENCODINGS)}
    </div>
  );
}
