// The one guard against a click or a key that was meant for something else. It covers every button of every page.

/** For this long, a second click is taken for part of the first. */
const MOMENT = 600;
const CONTROLS = "button, a, label, summary";

/** @type {WeakMap<Element, number>} */
const holds = new WeakMap();
/** @type {{x: number, y: number, over: HTMLElement | null} | null} */
let pointer = null;
/** @type {{control: Element | null, at: number, release?: () => void}} */
let pressed = { control: null, at: -Infinity };
let hasChanged = false;

/**
 * Makes a button, or all the buttons in a group, ignore clicks and keys for `ms`. Gives the function that ends this.
 * @param {Element} element
 */
export function hold(element, ms = MOMENT) {
  let isHeld = true;
  /** @param {number} by */
  function count(by) {
    const now = (holds.get(element) ?? 0) + by;
    holds.set(element, now);
    element.ariaDisabled = now > 0 ? "true" : null;
  }
  function release() {
    if (isHeld) count(-1);
    isHeld = false;
  }
  count(1);
  if (ms < Infinity) setTimeout(release, ms);
  return release;
}

/**
 * Holds `element` for as long as `work` runs.
 * @template T
 * @param {Element} element
 * @param {() => T} work
 */
export async function holdDuring(element, work) {
  const release = hold(element, Infinity);
  try {
    return await work();
  } finally {
    release();
  }
}

/** @param {Element} element */
export const isHeld = (element) => element.closest('[aria-disabled="true"]') !== null;

/** @param {EventTarget | null} target @param {string} selector @returns {HTMLElement | null} */
const around = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

/** A button that has come under a resting pointer is not the one that the person aimed at. */
function checkPointer() {
  if (!hasChanged || !pointer) return;
  hasChanged = false;
  const before = pointer.over;
  const now = around(document.elementFromPoint(pointer.x, pointer.y), "button");
  pointer.over = now;
  if (!now || now === before) return;
  const isRedrawn = now.dataset.key && now.dataset.key === before?.dataset.key && !before.isConnected;
  if (!isRedrawn || performance.now() - pressed.at < MOMENT) hold(now);
}

function noteChange() {
  hasChanged = true;
  requestAnimationFrame(checkPointer);
}

/** @param {PointerEvent} event */
function notePointer(event) {
  checkPointer();
  pointer = { x: event.clientX, y: event.clientY, over: around(event.target, "button") };
}

/** @param {MouseEvent} event */
function checkClick(event) {
  checkPointer();
  const control = around(event.target, CONTROLS);
  const isButton = control instanceof HTMLButtonElement;
  const isSecond = event.detail > 1 && control !== null && (isButton || control !== pressed.control);
  if (isSecond || (isButton && isHeld(control))) {
    event.preventDefault();
    event.stopPropagation();
  } else pressed = { control, at: performance.now(), release: isButton ? hold(control) : undefined };
}

/** A key that is held down presses once. @param {KeyboardEvent} event */
function checkKey(event) {
  const presses = event.key === "Enter" ? "button, input" : event.key === " " && "button";
  if (event.repeat && presses && around(event.target, presses)) event.preventDefault();
}

export function guardClicks() {
  new MutationObserver(noteChange).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["open", "hidden", "inert"],
  });
  addEventListener("pointermove", notePointer, true);
  addEventListener("pointerdown", notePointer, true);
  addEventListener("click", checkClick, true);
  addEventListener("keydown", checkKey, true);
  // Whoever has typed or chosen something since means to press again.
  addEventListener("input", () => pressed.release?.(), true);
}
