// Opens the prompt before Python has loaded, and keeps the answer until Python reads it.
if (pig.supported) {
  const MAX_SEATS = 6;
  const field = (name) => document.getElementById(`prompt-${name}`);
  const dialog = document.getElementById("prompt");
  const rows = () => [...field("seats").children];
  const question = field("question").textContent;
  const everyPlayer = field("seat").content.querySelector("select");
  const best = everyPlayer.querySelector("[value=perfect]"); // none until built
  const { unsolved = [], highestSolved } = best ? JSON.parse(document.documentElement.dataset.site) : {};

  const read = (name) => localStorage.getItem(pig.prefix + name);
  const stored = (name) => {
    try {
      return JSON.parse(read(name === "game" ? (read("current") ?? name) : name)) ?? {};
    } catch {
      return {}; // Python reports what is wrong with it
    }
  };

  const offers = (select, id) => [...select.options].some((option) => option.value === id);
  const choose = (select, id) => offers(select, id) && (select.value = id);
  const seats = () => rows().map(({ children: [name, player] }) => [name.value, player.value]);
  const showSeated = () => {
    const isAlone = seats().length > 1 && seats().filter(([, player]) => player === "human").length === 1;
    const names = rows().map(({ children: [name, { value, selectedOptions: [computer] }] }) =>
      value !== "human" ? computer.text : name.value.trim() || (isAlone ? pig.say("you") : name.placeholder));
    field("seated").textContent = new Intl.ListFormat(document.documentElement.lang || undefined).format(names);
  };
  // The address has it for as long as the link has not been used.
  const challenge = () => new URLSearchParams(location.search).get("beat")?.match(/^(\d{1,9}),(\d{1,9}),(\d{1,9})$/);
  const showChallenge = () => {
    const [, score, rival, rounds] = challenge() ?? [];
    const isAlone = rows().length === 1;
    const alone = field("target").hidden ? score : pig.say("turns", { number: rounds });
    const { name, help } = field("variant").selectedOptions[0].dataset;
    const goal = field("target").hidden ? name : pig.say("played-to", { title: name, target: field("target").value });
    field("score").textContent = isAlone ? alone : pig.say("against", { score, rival });
    const length = isAlone ? [] : [pig.say("rounds", { number: rounds })];
    field("game").textContent = [...length, goal, field("seated").textContent, help].join("\n");
  };
  pig.labelSeat = ({ children: [name, player] }, seat, level) => {
    const say = (id) => pig.say(id, { number: seat + 1 });
    name.placeholder = say("seat");
    name.setAttribute("aria-label", say("seat-name"));
    player.setAttribute("aria-label", say("seat-is"));
    if (best) player.querySelector("[value=perfect]").text = `${best.dataset.name} (${level})`;
  };
  const showChoices = () => {
    const { help, target } = field("variant").selectedOptions[0]?.dataset ?? {};
    field("help").textContent = help;
    field("target").placeholder = target;
    field("target").hidden = target === ""; // as in a game of rounds
    field("question").textContent = target !== "" ? question : pig.say("no-target");
    field("class").parentElement.hidden = target !== "" || rows().length > 1;
    field("add-player").hidden = rows().length === MAX_SEATS;
    const typed = parseInt(field("target").value.replace(/\D(?=\d{3})/g, ""));
    const isSolved = typed && target ? typed <= highestSolved : !unsolved.includes(field("variant").value);
    const level = pig.say(rows().length === 2 && isSolved ? "perfect" : "strongest"); // perfect only where it will be
    rows().forEach((row, seat) => {
      const [name, player, remove] = row.children;
      pig.labelSeat(row, (row.dataset.player = seat), level);
      Object.assign(name, { id: `prompt-name-${seat}`, disabled: player.value !== "human" });
      player.id = seat === 1 ? "prompt-opponent" : `prompt-seat-${seat}`;
      Object.assign(remove, { id: `prompt-remove-${seat}`, hidden: seat === 0 });
      remove.setAttribute("aria-label", pig.say("seat-remove", { number: seat + 1 }));
    });
    field("computer").dataset.face = seats().find(([, player]) => player !== "human")?.[1] ?? everyPlayer.options[1]?.value;
    showSeated();
  };
  const addSeat = (name, player) => {
    const row = field("seats").appendChild(field("seat").content.firstElementChild.cloneNode(true));
    row.children[0].value = typeof name === "string" ? name : "";
    choose(row.children[1], player);
    row.children[2].addEventListener("click", () => {
      row.remove();
      showChoices();
      field("add-player").focus();
    });
    return row;
  };
  let isTyped = false; // a target that came with a link belongs to the link's rule set
  field("target").addEventListener("input", () => (isTyped = true));
  field("variant").addEventListener("change", () => isTyped || (field("target").value = ""));
  for (const type of ["input", "change"]) dialog.addEventListener(type, showChoices);
  field("add-player").addEventListener("click", () => {
    const row = addSeat();
    showChoices();
    row.scrollIntoView({ block: "nearest" });
    if (field("add-player").hidden) row.children[1].focus();
  });

  let button = "";
  const fill = ({ target, variant, seats, for_a_class, card = "" }) => {
    field("target").value = target;
    isTyped = false;
    field("class").checked = for_a_class;
    choose(field("variant"), variant);
    field("seats").replaceChildren();
    const count = Math.min(MAX_SEATS, Math.max(1, seats?.length || 2));
    for (let seat = 0; seat < count; seat++) addSeat(seats?.[seat]?.[0], seats?.[seat]?.[1]);
    field("players").open = false;
    dialog.dataset.card = card;
    showChoices();
    if (card === "challenge") showChallenge();
  };
  pig.readPrompt = () => ({
    button,
    target: field("target").value,
    variant: field("variant").value,
    seats: seats(),
    for_a_class: field("class").checked,
    card: dialog.dataset.card,
  });

  let asking = false;
  pig.ask = (form) => {
    if (dialog.open) return;
    if (form) fill(form);
    asking = true;
    dialog.showModal();
    if (dialog.dataset.card === "daily") field("daily").focus();
    else if (!field("target").offsetWidth) field("ok").focus();
    else field("target").select();
  };
  pig.closePrompt = () => {
    asking = false;
    dialog.close();
    document.querySelector("#result:not([hidden]) .primary, .btn-roll").focus();
  };
  const answer = (how) => {
    if (!asking || (how === "cancel" && document.documentElement.dataset.state === "failed")) return; // one Escape can reach both
    pig.closePrompt();
    button = how;
    // Until Python is ready the table says Player 1 and Player 2, so it hides those if they are wrong.
    const isPlain = ["ok", "cancel"].includes(how) && JSON.stringify(seats()) === '[["","human"],["","human"]]';
    document.documentElement.classList.toggle("renaming", !isPlain);
    dialog.dispatchEvent(new Event("answer"));
  };
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    answer("ok");
  });
  // So that a presentation clicker can start a game.
  field("ok").addEventListener("keydown", ({ key }) => ["PageDown", "ArrowRight"].includes(key) && setTimeout(answer, 0, "ok"));
  for (const how of ["cancel", "computer", "daily"]) field(how).addEventListener("click", () => answer(how));
  dialog.addEventListener("cancel", () => answer("cancel"));
  // Browsers may close a dialog without a cancel event.
  dialog.addEventListener("close", () => dialog.open || answer("cancel"));

  // The first time, it shows what was last played here, and then what the link asks for.
  const settings = stored("settings");
  const { names, opponent } = settings; // as version 1 had them
  fill({ ...settings, target: "", card: "", ...(settings.version === 1 && { seats: [[names?.[0]], [names?.[1], opponent]] }) });
  const link = Object.fromEntries(new URLSearchParams(location.search));
  const players = link.seats?.split(",") ?? ("opponent" in link ? ["human", link.opponent] : []);
  const knowsPlayers = players.every((player) => offers(everyPlayer, player));
  const knowsRules = !("variant" in link) || offers(field("variant"), link.variant);
  const hasCode = /^#(code=|workshop)/.test(location.hash);
  const { prompt: carried, caughtUp } = pig.carried;
  pig.linkIsUnknown = !(knowsRules && knowsPlayers) && !caughtUp && !hasCode; // a link's own text may define them
  const canSeat = knowsPlayers && players.length >= 1 && players.length <= MAX_SEATS;
  // Only to keep nonsense out of the field: Python reads the target, and says what it ignored.
  const plausible = (text = "") => /^0*[1-9]\d{0,5}(\D|$)|^1000000$/.test(text.replace(/[,. ](?=\d{3})/g, ""));
  const isForAClass = link.seats === "human" && !("beat" in link);
  const isAChallenge = challenge() && link.variant && link.seats && knowsRules && canSeat && plausible(link.target);
  const applyLink = ({ target, variant, seats }) => ({
    target: target || (plausible(link.target) ? link.target : ""),
    variant: offers(field("variant"), link.variant) ? link.variant : variant,
    seats: canSeat ? players.map((player, seat) => [seats[seat]?.[0], player]) : seats,
    for_a_class: isForAClass,
    card: isAChallenge ? "challenge" : "daily" in link ? "daily" : "",
  });
  // What was typed is carried through a reload that the page makes for itself.
  fill(carried && !caughtUp ? carried : applyLink(carried ?? pig.readPrompt()));
  document.getElementById("coach").hidden = !(settings.coach && !stored("game").daily && document.querySelector(".btn-coach")); // its room, so nothing moves later

  const root = document.documentElement;
  pig.canPaint.then(() => {
    const { over, variant, for_a_class, to_beat, seed } = stored("game");
    const isThisChallenge = isAChallenge && String(to_beat) === link.beat && seed === link.seed;
    const carriesOn = isThisChallenge || (isForAClass && for_a_class !== false && variant === link.variant);
    const linked = !isThisChallenge && ["variant", "target", "opponent", "first"].some((name) => name in link);
    const isOfferedOverAGame = (canSeat && "seats" in link && !carriesOn) || (caughtUp && knowsRules && knowsPlayers);
    if (!carried?.button && !isOfferedOverAGame && (over === false || (over && !linked))) root.classList.add("resuming");
    else if (root.dataset.state === "loading" && !hasCode) pig.ask();
    if (carried?.button) answer(carried.button);
  });
}
