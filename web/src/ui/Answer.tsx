import type { ComponentChildren } from "preact";
import "./answer.css";

interface Props {
  /** The answer in plain words. */
  title: string;
  detail?: ComponentChildren;
  /** Controls, beside the words. */
  children?: ComponentChildren;
}

/** The head of a view. */
export function Answer({ title, detail, children }: Props) {
  return (
    <header class="answer">
      <div>
        <h2>{title}</h2>
        <p class="muted">{detail}</p>
      </div>
      {children && <div class="row wrap">{children}</div>}
    </header>
  );
}
