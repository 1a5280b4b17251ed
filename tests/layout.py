"""Scripts that find what does not fit."""

SCREENS = [(320, 568), (568, 320), (390, 844), (768, 1024), (1440, 900), (1920, 1080)]

MISFITS = """(selector) => {
  const boxes = [...document.querySelectorAll(selector)]
    .filter((element) => element.checkVisibility({visibilityProperty: true}))
    .map((element) => [element.id || element.className, element.getBoundingClientRect()]);
  const root = document.documentElement;
  const scrolls = root.scrollWidth > innerWidth || root.scrollHeight > innerHeight;
  const faults = scrolls ? ["the page scrolls"] : [];
  boxes.forEach(([name, a], index) => {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
      faults.push(`${name} is off the screen`);
    for (const [other, b] of boxes.slice(0, index))
      if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
          && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3)
        faults.push(`${name} overlaps ${other}`);
  });
  return faults;
}"""

# Text that pokes out of the screen, or of the panel, box, button or scrolling table that it is in.
CLIPPED = """(root) => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : [];
  const texts = document.createTreeWalker(document.querySelector(root), NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement, range = new Range();
    range.selectNode(text);
    if (!parent.checkVisibility({visibilityProperty: true}) || !text.data.trim()) continue;
    if (parent.closest("h1, .current span")) continue;
    if (parent.closest(".unseen") || getComputedStyle(parent).clipPath === "inset(50%)") continue;
    const box = range.getBoundingClientRect();
    const frame = parent.closest(".current, .panel, button, .table, .scrolls > *, dialog, html");
    const {left, right, top, bottom} = frame.getBoundingClientRect();
    const tooTall = frame.matches("button") && (box.top < top - 1 || box.bottom > bottom + 1);
    if (box.left < left - 1 || box.right > right + 1 || tooTall) faults.push(text.data);
  }
  return faults;
}"""

# Text that is cut off by a box around it, or that lies under other text or a die.
COVERED = """(root) => {
  const faults = [], seen = [];
  const texts = document.createTreeWalker(document.querySelector(root), NodeFilter.SHOW_TEXT);
  for (const die of document.querySelectorAll(`${root} .dice`))
    seen.push(["a die", die.getBoundingClientRect(), die]);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement, range = new Range(), around = [];
    for (let each = parent; each; each = each.parentElement) around.push(each);
    const isUnseen = around.some((each) => getComputedStyle(each).clipPath === "inset(50%)");
    if (isUnseen || !parent.checkVisibility({visibilityProperty: true})) continue;
    if (!text.data.trim() || parent.closest(".effects, .dice, option")) continue;
    const frame = parent.closest(".panel, .table, button, dialog, html");
    const f = frame.getBoundingClientRect(), canScroll = frame.matches("dialog, html");
    range.selectNode(text);
    for (const line of range.getClientRects()) {
      const spare = line.height * 0.2;  // above and below the letters
      const a = new DOMRect(line.x, line.y + spare, line.width, line.height - 2 * spare);
      if (a.left < f.left - 1 || a.right > f.right + 1) faults.push(`${text.data} is cut`);
      if (!canScroll && (a.top < f.top - 1 || a.bottom > f.bottom + 1))
        faults.push(`${text.data} is cut`);
      for (const [other, b, owner] of seen)
        if (owner !== parent && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2)
          faults.push(`${text.data} meets ${other}`);
      seen.push([text.data, a, parent]);
    }
  }
  return faults;
}"""

SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
  .filter(({childNodes}) => [...childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .filter((element) => element.checkVisibility() && !element.closest(".unseen"))
  .filter((element) => parseFloat(getComputedStyle(element).fontSize) < 12)
  .map((element) => `${element.id || element.className || element.textContent} is under 12 px`)"""
