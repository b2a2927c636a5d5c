import createClient from "openapi-fetch";
import { createStore } from "../lib/store";
import type { paths } from "./schema";

export const http = createClient<paths>();

/** Set by the first 401, which puts the sign-in screen in place of the page. */
export const signedOut = createStore(false);

export const UNREACHABLE = "The Parvi server does not answer. Check that it is running, then try again.";

/** The error for a refused request, in the server's own words where it sent a problem document. */
export function refusal(status: number, body: unknown): Error {
  if (status === 401) signedOut.set(true);
  const detail = (body as { detail?: unknown } | null | undefined)?.detail;
  return new Error(typeof detail === "string" ? detail : `The server answered with status ${status}.`);
}

export function unreachable(): never {
  throw new Error(UNREACHABLE);
}

export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch(unreachable);
  if (!response.ok) throw refusal(response.status, error);
  return data as T;
}
