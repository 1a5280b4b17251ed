// Two slips of the hand that can happen before Python has loaded, too.
if (pig.supported) {
  // A key that is kept down presses a button once.
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat && !event.target.isContentEditable) event.preventDefault();
  }, true);

  // The second tap of a double tap never presses something that has just come under the finger.
  const DOUBLE_TAP_MS = 400;
  const LONGEST_MS = 950; // so that someone who keeps tapping gets to press it
  const controlOf = (element) => element?.closest("button, input, select, summary, a, dialog, body");
  let first, slipped;
  addEventListener("pointerdown", ({ clientX: x, clientY: y, timeStamp: time, target, pointerType }) => {
    const near = first && Math.hypot(x - first.x, y - first.y) < (pointerType === "mouse" ? 8 : 32);
    const again = near && time - first.time < DOUBLE_TAP_MS && time - first.began < LONGEST_MS;
    slipped = again && controlOf(target) !== first.control && controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
    first = slipped ? { ...first, time } : { x, y, time, began: time, control: controlOf(target) };
  }, true);
  for (const type of ["mousedown", "click"])
    addEventListener(type, (event) => {
      if (!slipped || !event.detail) return; // keys and scripts click with no detail
      event.preventDefault();
      event.stopImmediatePropagation();
    }, true);
}
