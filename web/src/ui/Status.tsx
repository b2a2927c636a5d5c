import type { ComponentChildren } from "preact";
import { Button } from "./Button";
import { Icon } from "./Icon";
import { Link } from "./Link";
import "./status.css";

export function Alert({ message }: { message?: string | null }) {
  if (!message) return null;
  return (
    <p class="alert" role="alert">
      <Icon name="alert" />
      <span>{message}</span>
    </p>
  );
}

interface NoticeProps {
  title: string;
  children?: ComponentChildren;
}

/** Stands in the middle of the space that a view would fill. */
export function Notice({ title, children }: NoticeProps) {
  return (
    <div class="notice">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Failure({ title, message, children }: NoticeProps & { message?: string | null }) {
  return (
    <Notice title={title}>
      <Alert message={message} />
      <div class="row">
        {children}
        <Link class="button" href="/">
          Back to the start
        </Link>
      </div>
    </Notice>
  );
}

interface ProgressProps {
  title: string;
  detail?: string | null;
  /** From 0 to 1, if it is known. */
  share?: number;
  onCancel?(): void;
  children?: ComponentChildren;
}

export function Progress({ title, detail, share, onCancel, children }: ProgressProps) {
  const percent = share === undefined ? undefined : Math.round(share * 100);
  return (
    <Notice title={title}>
      <div class="progress" role="progressbar" aria-label={title} aria-valuenow={percent}>
        <div style={{ width: `${percent ?? 30}%` }} />
      </div>
      <p class="muted">{[detail, percent !== undefined && `${percent}%`].filter(Boolean).join(" · ")}</p>
      {onCancel && (
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
      )}
      {children}
    </Notice>
  );
}

/** Fades in late, so that a quick load shows no spinner at all. */
export function Spinner() {
  return <div class="spinner" role="status" aria-label="Loading" />;
}

/** What to show until a `useLoad` has data. */
export function Pending({ title, error, reload }: { title: string; error?: string; reload(): void }) {
  if (!error) return <Spinner />;
  return (
    <Failure title={title} message={error}>
      <button type="button" class="button" onClick={reload}>
        Try again
      </button>
    </Failure>
  );
}

/** As `Pending`, for an answer about a result that is itself on show. */
export function Awaiting({ what, error, reload }: { what: string; error?: string; reload(): void }) {
  if (!error) return <Spinner />;
  return (
    <Notice title={`${what} could not be worked out`}>
      <Alert message={error} />
      <Button onClick={reload}>Try again</Button>
    </Notice>
  );
}

/** Something to know before trusting what is below it. `children` are what to do about it. */
export function Banner({ lines, children }: { lines: string[]; children: ComponentChildren }) {
  return (
    <div class="banner" role="status">
      <Icon name="alert" />
      <div>
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      {children}
    </div>
  );
}
