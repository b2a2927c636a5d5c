import type { ComponentChildren } from "preact";
import { navigate } from "../lib/router";

interface Props {
  href: string;
  class?: string;
  "aria-current"?: boolean;
  children: ComponentChildren;
}

/** A link within the page. With a modifier key it opens a tab or a window, as any link does. */
export function Link({ href, ...rest }: Props) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(href);
  }
  return <a href={href} onClick={follow} {...rest} />;
}
