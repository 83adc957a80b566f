import { LoaderCircle, type LucideIcon } from "lucide-react";
import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { cn } from "./cn";
import { Link } from "./link";
import { Tooltip } from "./tooltip";

const variants = {
  primary: "bg-accent text-on-accent shadow-xs hover:bg-accent/90",
  secondary: "border border-line-strong bg-raised shadow-xs hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-danger text-page shadow-xs hover:bg-danger/90",
};

const sizes = { sm: "h-7 px-2 text-xs [&_svg]:size-3.5", md: "h-8 px-3", icon: "size-7" };

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof variants;
  size?: keyof typeof sizes;
  /** Shows a spinner in place of the icon and takes no clicks. */
  loading?: boolean;
  /** Gives the button's style to its only child instead, such as an `a` element. */
  asChild?: boolean;
}

export function Button({ variant = "secondary", size = "md", loading, asChild, className, ...props }: ButtonProps) {
  const classes = cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition-colors",
    "disabled:pointer-events-none disabled:opacity-50",
    variants[variant],
    sizes[size],
    loading && "[&>svg+svg]:hidden",
    className,
  );
  if (asChild) return <Slot.Root className={classes} {...props} />;
  return (
    <button type="button" {...props} className={classes} disabled={props.disabled || loading} aria-busy={loading}>
      {loading && <LoaderCircle className="animate-spin" />}
      {props.children}
    </button>
  );
}

/** A link to one of Sluice's pages that looks like a button. */
export function LinkButton({
  variant,
  size,
  className,
  ...link
}: ComponentProps<typeof Link> & Pick<ButtonProps, "variant" | "size">) {
  return (
    <Button asChild variant={variant} size={size} className={className}>
      <Link {...link} />
    </Button>
  );
}

type IconButtonProps = ButtonProps & { label: string; icon?: LucideIcon };

/** A button that is only an icon. `label` is its name and its tooltip. Give `children` for a link or a styled icon. */
export function IconButton({ label, icon: Icon, children = Icon && <Icon />, ...props }: IconButtonProps) {
  return (
    <Tooltip content={label}>
      <Button variant="ghost" size="icon" aria-label={label} {...props}>
        {children}
      </Button>
    </Tooltip>
  );
}

/** The classes of a toggle button, which looks pressed while it is on. */
export const pressable = "aria-pressed:bg-hover aria-pressed:text-ink";

export function Toggle({ isOn, ...button }: ButtonProps & { isOn: boolean }) {
  return <Button variant="ghost" size="sm" aria-pressed={isOn} className={`text-sm ${pressable}`} {...button} />;
}
