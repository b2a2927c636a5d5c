import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { toggleTheme, useDark } from "../lib/theme";
import { IconButton } from "../ui/Icon";
import { Link } from "../ui/Link";
import logo from "./logo.svg";

interface Props {
  title?: string;
  subtitle?: string;
  children?: ComponentChildren;
}

export function Header({ title, subtitle, children }: Props) {
  const dark = useDark();
  useEffect(() => {
    document.title = title ? `${title} · Parvi` : "Parvi";
  }, [title]);
  return (
    <header class="header">
      <Link class="brand" href="/">
        <img src={logo} alt="" width={26} height={26} />
        <span class={title && "wide-only"}>Parvi</span>
      </Link>
      {title && <h1 class="truncate">{title}</h1>}
      {subtitle && <span class="muted wide-only">{subtitle}</span>}
      <div class="row header-actions">
        {children}
        <IconButton
          icon={dark ? "sun" : "moon"}
          label={dark ? "Use the light theme" : "Use the dark theme"}
          onClick={toggleTheme}
        />
      </div>
    </header>
  );
}
