// Runs the prompt's fields, since it can be answered before Python has loaded. Python reads the
// answer with `pig.readPrompt`, and alone decides what it means.
if (pig.supported) {
  const field = (name) => document.getElementById(`prompt-${name}`);
  const dialog = document.getElementById("prompt");
  let question; // it is read late, as the page may yet be translated
  const rows = () => [...field("seats").children];
  const seats = () => rows().map(({ children: [name, player] }) => [name.value, player.value]);
  const checkboxes = () => [...dialog.querySelectorAll("[type=checkbox][name]")];
  const choose = (select, id) => [...select.options].some(({ value }) => value === id) && (select.value = id);

  // Showing what has been chosen.

  const showWhoPlays = () => {
    const isTheOnlyPerson = seats().length > 1 && seats().filter(([, player]) => player === "human").length === 1;
    const names = rows().map(({ children: [name, { value, selectedOptions: [computer] }] }) =>
      value !== "human" ? computer.text : name.value.trim() || (isTheOnlyPerson ? pig.say("you") : name.placeholder));
    field("seated").textContent = new Intl.ListFormat(document.documentElement.lang || undefined).format(names);
  };
  pig.labelSeat = ({ children: [name, player] }, seat, level) => {
    const say = (id) => pig.say(id, { number: seat + 1 });
    name.placeholder = say("seat");
    name.setAttribute("aria-label", say("seat-name"));
    player.setAttribute("aria-label", say("seat-is"));
    const best = player.querySelector("[value=perfect]");
    if (best) best.text = `${best.dataset.name} (${level})`;
  };
  // Foresees whether the best computer will be perfect. Once a game has begun, Python decides.
  const willBePerfect = () => {
    const { unsolved = [], highestSolved } = pig.site ?? {}; // a page that is not built has none
    const typed = field("target").hidden ? 0 : parseInt(field("target").value.replace(/\D(?=\d{3})/g, ""));
    return rows().length === 2 && (typed ? typed <= highestSolved : !unsolved.includes(field("variant").value));
  };
  const showChoices = () => {
    const { help, target } = field("variant").selectedOptions[0]?.dataset ?? {};
    field("help").textContent = help;
    field("target").placeholder = target;
    field("target").hidden = target === ""; // as in a game of rounds
    question ??= field("question").textContent;
    field("question").textContent = target !== "" ? question : pig.say("no-target");
    field("add-player").hidden = rows().length === pig.MAX_SEATS;
    rows().forEach((row, seat) => {
      const [name, player, remove] = row.children;
      row.dataset.player = seat;
      pig.labelSeat(row, seat, pig.say(willBePerfect() ? "perfect" : "strongest"));
      Object.assign(name, { id: `prompt-name-${seat}`, disabled: player.value !== "human" });
      player.id = seat === 1 ? "prompt-opponent" : `prompt-seat-${seat}`;
      Object.assign(remove, { id: `prompt-remove-${seat}`, hidden: seat === 0 });
      remove.setAttribute("aria-label", pig.say("seat-remove", { number: seat + 1 }));
    });
    showWhoPlays();
    dialog.dispatchEvent(new Event("choices")); // so that features can update their parts
  };
  for (const type of ["input", "change"]) dialog.addEventListener(type, showChoices);

  // Changing the fields.

  const addSeat = (name = "", player = "human") => {
    const row = field("seats").appendChild(field("seat").content.firstElementChild.cloneNode(true));
    row.children[0].value = name;
    choose(row.children[1], player);
    row.children[2].addEventListener("click", () => {
      row.remove();
      showChoices();
      field("add-player").focus();
    });
    return row;
  };
  field("add-player").addEventListener("click", () => {
    const row = addSeat();
    showChoices();
    row.scrollIntoView({ block: "nearest" });
    if (field("add-player").hidden) row.children[1].focus();
  });
  let isTyped = false; // a target that came with a link belongs to the link's rule set
  field("target").addEventListener("input", () => (isTyped = true));
  field("variant").addEventListener("change", () => isTyped || (field("target").value = ""));

  // Reading and filling the whole form. It has the fields of `Answer`, in game/prompt.py.

  let button = "";
  pig.readPrompt = () => ({
    button,
    target: field("target").value,
    variant: field("variant").value,
    seats: seats(),
    ticked: checkboxes().filter(({ checked }) => checked).map(({ name }) => name),
    card: dialog.dataset.card,
  });
  const withTheLink = ({ target, variant, seats, ticked = [] }) => {
    const { asked, players, card } = pig.link;
    return {
      target: target || (asked.target ?? ""),
      variant: asked.variant ?? variant,
      seats: players.length ? players.map((player, seat) => [seats[seat]?.[0], player]) : seats,
      ticked: players.length ? (pig.link.ticked ?? []) : ticked,
      card,
    };
  };
  pig.fillPrompt = (form, withLink) => {
    const { target, variant, seats, ticked = [], card } = withLink ? withTheLink(form) : form;
    field("target").value = target;
    isTyped = false;
    choose(field("variant"), variant);
    field("seats").replaceChildren();
    for (const seat of seats.length ? seats.slice(0, pig.MAX_SEATS) : [[], []]) addSeat(...seat);
    field("players").open = false;
    for (const checkbox of checkboxes()) checkbox.checked = ticked.includes(checkbox.name);
    dialog.dataset.card = card;
    showChoices();
  };

  // Opening and answering.

  let isAsking = false;
  pig.ask = (form, withLink) => {
    const hasFieldsInUse = dialog.open && !dialog.dataset.card;
    if (form && !hasFieldsInUse) pig.fillPrompt(form, withLink);
    if (dialog.open) return;
    isAsking = true;
    dialog.showModal();
    if (field("target").offsetWidth) field("target").select();
    else if (field("ok").offsetWidth) field("ok").focus();
    else dialog.querySelector(`[data-answer="${dialog.dataset.card}"]`).focus(); // a card's own button
  };
  pig.closePrompt = () => {
    isAsking = false;
    dialog.close();
    document.querySelector("#result:not([hidden]) .primary, .btn-roll").focus();
  };
  pig.answer = (how) => {
    if (!isAsking || (how === "cancel" && document.documentElement.dataset.state === "failed")) return; // one Escape can reach both
    pig.closePrompt();
    button = how;
    // Until Python is ready the table says Player 1 and Player 2, so it hides those if they are wrong.
    const isPlain = ["ok", "cancel"].includes(how) && JSON.stringify(seats()) === '[["","human"],["","human"]]';
    document.documentElement.classList.toggle("renaming", !isPlain);
    dialog.dispatchEvent(new Event("answer"));
  };
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    pig.answer("ok");
  });
  field("cancel").addEventListener("click", () => pig.answer("cancel"));
  for (const each of dialog.querySelectorAll("[data-answer]")) each.addEventListener("click", () => pig.answer(each.dataset.answer));
  dialog.addEventListener("cancel", () => pig.answer("cancel"));
  // Browsers may close a dialog without a cancel event.
  dialog.addEventListener("close", () => dialog.open || pig.answer("cancel"));
}
