// Opens the prompt before Python has loaded, and keeps the answer until Python reads it.
if (pig.supported) {
  const field = (name) => document.getElementById(`prompt-${name}`);
  const dialog = document.getElementById("prompt");

  // Forks on one origin share its storage, so every key carries the site's path.
  pig.prefix = `pig:${new URL(".", location).pathname}:`;
  const stored = (name) => {
    try {
      return JSON.parse(localStorage.getItem(pig.prefix + name)) ?? {};
    } catch {
      return {}; // Python reports what is wrong with it
    }
  };

  const choose = (select, id) => {
    const known = [...select.options].some((option) => option.value === id);
    if (known) select.value = id;
    return known;
  };
  const showChoices = () => {
    const { help, target } = field("variant").selectedOptions[0]?.dataset ?? {};
    field("help").textContent = help;
    field("target").placeholder = target;
    field("name-1").disabled = field("opponent").value !== "human";
  };
  dialog.addEventListener("change", showChoices);

  const settings = stored("settings");
  choose(field("variant"), settings.variant);
  const linked = new URLSearchParams(location.search).get("variant");
  pig.linkIsUnknown = linked !== null && !choose(field("variant"), linked);
  document.getElementById("coach").hidden = !settings.coach; // its room, so nothing moves later
  choose(field("opponent"), settings.opponent);
  for (const seat of [0, 1]) {
    const name = settings.names?.[seat];
    if (typeof name === "string") field(`name-${seat}`).value = name;
  }

  let asking = false;
  pig.ask = () => {
    if (dialog.open) return;
    asking = true;
    field("target").value = "";
    showChoices();
    dialog.showModal();
  };
  pig.closePrompt = () => {
    asking = false;
    dialog.close();
    document.querySelector(".btn-roll").focus();
  };
  const answer = (how) => {
    if (!asking) return;
    pig.closePrompt();
    pig.answer = how;
    dialog.dispatchEvent(new Event("answer"));
  };
  pig.answer = "";
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    answer("ok");
  });
  field("cancel").addEventListener("click", () => answer("cancel"));
  dialog.addEventListener("cancel", () => answer("cancel"));
  // Browsers may close a dialog without a cancel event.
  dialog.addEventListener("close", () => dialog.open || answer("cancel"));

  // What was typed is carried through a reload that the page makes for itself.
  const typed = new Set();
  dialog.addEventListener("input", ({ target }) => typed.add(target));
  pig.promptState = () => ({ answer: pig.answer, values: [...typed].map(({ id, value }) => [id, value]) });
  const refill = ({ answer: given, values }) => {
    for (const [id, value] of values) typed.add(Object.assign(document.getElementById(id), { value }));
    showChoices();
    if (given) answer(given);
  };

  const root = document.documentElement;
  pig.canPaint.then(() => {
    if (stored("game").over === false) root.classList.add("resuming");
    else if (root.dataset.state === "loading") pig.ask();
    if (pig.carried.prompt) refill(pig.carried.prompt);
  });
}
