import type { Choice } from "../api/types";

/** The part of JSON Schema that forms are made from. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  format?: string;
  column_types?: string[];
  items?: Schema;
  additionalProperties?: Schema;
  properties?: Record<string, Schema>;
}

export type Control = "enum" | "number" | "boolean" | "text" | "column" | "columns" | "numbers" | "json";

export interface Parameter extends Schema {
  name: string;
  control: Control;
  nullable: boolean;
}

/** Inlines a reference, and turns "this or null" into "this". */
function simplify(schema: Schema, root: Schema): Schema {
  const { $ref, anyOf, ...own } = schema;
  if ($ref) return { ...simplify(root.$defs?.[$ref.split("/").pop() ?? ""] ?? {}, root), ...own };
  const [only, ...others] = anyOf?.filter(({ type }) => type !== "null") ?? [];
  return only && others.length === 0 ? { ...simplify(only, root), ...own } : own;
}

function controlFor(schema: Schema, nullable: boolean): Control {
  if (schema.enum) return "enum";
  if (schema.format === "column") return "column";
  if (schema.items?.format === "column") return "columns";
  if (schema.additionalProperties?.type === "number") return "numbers";
  if (schema.type === "number" || schema.type === "integer") return "number";
  if (schema.type === "boolean") return nullable ? "enum" : "boolean";
  return schema.type === "string" ? "text" : "json";
}

/** What the user can set, in the order of the schema. */
function parametersOf(choice: Choice): Parameter[] {
  const root: Schema = choice.parameters;
  return Object.entries(root.properties ?? {})
    .filter(([, property]) => property.const === undefined)
    .map(([name, property]) => {
      const schema = simplify(property, root);
      if (schema.items) schema.items = simplify(schema.items, root);
      const nullable = property.anyOf?.some(({ type }) => type === "null") ?? false;
      return { ...schema, name, nullable, control: controlFor(schema, nullable) };
    });
}

/** A schema lists the parameters that its family shares first, but its own matter most. */
export function ownFirst(choice: Choice, family: Choice[]): Parameter[] {
  const isShared = ({ name }: Parameter) =>
    family.filter(({ parameters }) => (parameters as Schema).properties?.[name]).length >
    Math.min(2, family.length / 2);
  return parametersOf(choice).toSorted((a, b) => Number(isShared(a)) - Number(isShared(b)));
}
