import { DropdownMenu, Popover, Portal } from "radix-ui";
import { useRef } from "react";
import { MenuItem } from "@/components/ui/dropdown-menu";
import { Kbd } from "@/components/ui/kbd";
import type { Popup, Question } from "./commands";
import { Palette } from "./palette";

interface PopupsProps {
  popup: Popup;
  onAsk(question: Question): void;
  /** `isElsewhere` is true if the popup closed because the user clicked or focused something outside it. */
  onClose(isElsewhere: boolean): void;
}

/** The palette or a node's menu, at a point on the screen. */
export function Popups({ popup, onAsk, onClose }: PopupsProps) {
  const isElsewhere = useRef(false);
  const close = () => onClose(isElsewhere.current);
  const anchor = { className: "pointer-events-none fixed", style: { left: popup.at.x, top: popup.at.y } };
  const content = {
    align: "start",
    sideOffset: 6,
    collisionPadding: 8,
    onCloseAutoFocus: (event: Event) => event.preventDefault(),
    onInteractOutside: () => {
      isElsewhere.current = true;
    },
  } as const;

  if (popup.type === "palette") {
    return (
      <Popover.Root open onOpenChange={close}>
        <Portal.Root asChild>
          <Popover.Anchor {...anchor} />
        </Portal.Root>
        <Popover.Portal>
          <Popover.Content
            {...content}
            aria-label="Palette"
            className="floating flex max-h-[min(30rem,var(--radix-popover-content-available-height))] w-104 max-w-[calc(100vw-1rem)] flex-col overflow-hidden"
          >
            <Palette first={popup.question} onDone={close} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    );
  }

  return (
    <DropdownMenu.Root open modal={false} onOpenChange={close}>
      <Portal.Root asChild>
        <DropdownMenu.Trigger {...anchor} tabIndex={-1} aria-label="Node menu" />
      </Portal.Root>
      <DropdownMenu.Portal>
        <DropdownMenu.Content {...content} loop className="floating min-w-56 p-1">
          {popup.commands.map(({ label, icon: Icon, shortcut, isDanger, isDisabled, run }) => (
            <MenuItem
              key={label}
              danger={isDanger}
              disabled={isDisabled}
              onSelect={(event) => {
                const question = run();
                if (!question) return;
                event.preventDefault();
                onAsk(question);
              }}
            >
              <Icon />
              <span className="flex-1 pr-4">{label}</span>
              {shortcut && <Kbd aria-hidden>{shortcut}</Kbd>}
            </MenuItem>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
