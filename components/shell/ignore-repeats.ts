/** A press that follows another this soon is part of the same gesture. Systems allow 500 ms for a double click. */
export const repeatMs = 600;

const controls = "button, a[href], [role=button], [role=menuitem], [role=option]";

/** Controls that people press several times in a row on purpose. Mark any other with `data-repeatable`. */
const repeatable =
  "[data-repeatable], [aria-pressed], [aria-checked], [role=tab], [aria-expanded]:not([aria-haspopup])";

/** Where a held Enter key adds lines. */
const textEditors = "textarea, .monaco-editor";

/**
 * Makes a double click, a double tap and a held or doubled Enter key act once, on every control of every page.
 * Returns a function that undoes this.
 */
export function ignoreRepeats(): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const cover = createPointerCover(listening.signal);
  let last: { control: Element; at: number } | undefined;

  function onClick(event: MouseEvent) {
    const control = event.target instanceof Element ? event.target.closest(controls) : null;
    if (!control || control.matches(repeatable)) return;
    // `detail` is the system's count of clicks in a row, and 0 for a click made with the keyboard.
    const isSecondKeyPress = event.detail === 0 && last?.control === control && event.timeStamp - last.at < repeatMs;
    last = { control, at: event.timeStamp };
    if (isSecondKeyPress || event.detail > 1) discard(event);
    else if (event.detail === 1) cover.placeAt(event);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== " ") last = undefined;
    const isInEditor = event.target instanceof Element && event.target.closest(textEditors);
    if (event.key === "Enter" && event.repeat && !isInEditor) discard(event);
  }

  document.addEventListener("click", onClick, options);
  addEventListener("keydown", onKeyDown, options);
  addEventListener("input", () => (last = undefined), options);
  return () => listening.abort();
}

/**
 * An invisible square that lies under the pointer for a moment after a click, and takes the next one. Disabling the
 * control is not enough: by the second click it may be gone, with the next row's button or a dialog's in its place.
 */
function createPointerCover(signal: AbortSignal) {
  const cover = document.createElement("div");
  // A modal dialog turns pointer events off for the rest of the body.
  cover.className = "pointer-events-auto fixed z-[2147483647] size-6 -translate-1/2 pointer-coarse:size-12";
  const remove = () => cover.remove();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function restartTimer() {
    clearTimeout(timer);
    timer = setTimeout(remove, repeatMs);
  }

  // A menu or dialog that the first click opened must not take the second for a click outside it, and close.
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const absorb = (event: Event) => {
      if (event.target !== cover) return;
      discard(event);
      restartTimer();
    };
    addEventListener(type, absorb, { capture: true, signal });
  }
  cover.addEventListener("wheel", remove, { passive: true });
  signal.addEventListener("abort", remove);

  return {
    placeAt({ clientX, clientY, target }: MouseEvent) {
      const cursor = target instanceof Element ? getComputedStyle(target).cursor : "";
      Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px`, cursor });
      document.body.append(cover);
      restartTimer();
    },
  };
}

function discard(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
