import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  kind?: "primary" | "quiet";
  icon?: IconName;
  disabled?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

export function Button({ kind, icon, children, ...rest }: Props) {
  return (
    <button type="button" class={kind ? `button ${kind}` : "button"} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
