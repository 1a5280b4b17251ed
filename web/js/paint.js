// Orders the first paint: the prompt, then the table behind it. Each waits for its font, so that
// nothing moves once it is drawn.
if (pig.supported) {
  const { classList } = document.documentElement;
  const within = (ms, promise) =>
    Promise.race([promise, new Promise((resolve) => setTimeout(resolve, ms))]).catch(() => {});
  const frame = () => new Promise(requestAnimationFrame);
  const [inlined, downloaded] = [...document.fonts].map((font) => within(2000, font.load()));
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

  classList.add("before-prompt", "before-table");
  pig.canPaint = Promise.all([inlined, parsed]).then(() => classList.remove("before-prompt"));
  // A tab in the background gets no frames.
  pig.painted = pig.canPaint.then(() => within(300, frame().then(frame)));
  Promise.all([downloaded, pig.painted]).then(() => classList.remove("before-table"));
}
