// Opens the prompt before Python has loaded, and keeps the answer until Python reads it.
if (pig.supported) {
  const MAX_SEATS = 6;
  const field = (name) => document.getElementById(`prompt-${name}`);
  const dialog = document.getElementById("prompt");
  const rows = () => [...field("seats").children];
  const question = field("question").textContent;
  const everyPlayer = field("seat").content.querySelector("select");
  const bestForTwo = everyPlayer.querySelector("[value=perfect]")?.text; // none until built
  const { unsolved = [], highestSolved } = bestForTwo ? JSON.parse(document.documentElement.dataset.site) : {};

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
  // The address has it for as long as the link has not been used.
  const showChallenge = () => {
    const link = Object.fromEntries(new URLSearchParams(location.search));
    const [isChallenge, score, rival, rounds] = link.beat?.match(/^(\d{1,9}),(\d{1,9}),(\d{1,9})$/) ?? [];
    const { value, hidden, placeholder } = field("target");
    const isTheSameGame =
      field("variant").value === link.variant &&
      (hidden || (value.trim() || placeholder) === link.target) &&
      rows().map((row) => row.children[1].value).join() === link.seats;
    const scores = rows().length === 1 ? score : pig.say("against", { score, rival });
    const challenge = pig.say(rounds === "1" ? "challenge-one-round" : "challenge", { scores, rounds });
    field("challenge").textContent = !isChallenge ? "" : isTheSameGame ? challenge : pig.say("not-the-challenge");
  };
  const showChoices = () => {
    const { help, target } = field("variant").selectedOptions[0]?.dataset ?? {};
    field("help").textContent = help;
    field("target").placeholder = target;
    field("target").hidden = target === ""; // as in a game of rounds
    field("question").textContent = target !== "" ? question : pig.say(rows().length === 1 ? "one-seat-of-rounds" : "no-target");
    field("add-player").hidden = rows().length === MAX_SEATS;
    const typed = parseInt(field("target").value.replace(/\D(?=\d{3})/g, ""));
    const isSolved = typed && target ? typed <= highestSolved : !unsolved.includes(field("variant").value);
    rows().forEach(({ children: [name, player, remove], dataset }, seat) => {
      const say = (id) => pig.say(id, { number: seat + 1 });
      dataset.player = seat;
      Object.assign(name, { id: `prompt-name-${seat}`, placeholder: say("seat"), disabled: player.value !== "human" });
      player.id = seat === 1 ? "prompt-opponent" : `prompt-seat-${seat}`;
      Object.assign(remove, { id: `prompt-remove-${seat}`, hidden: seat === 0 });
      name.setAttribute("aria-label", say("seat-name"));
      player.setAttribute("aria-label", say("seat-is"));
      remove.setAttribute("aria-label", say("seat-remove"));
      // It is called perfect only where it will be.
      if (bestForTwo) player.querySelector("[value=perfect]").text = rows().length === 2 && isSolved ? bestForTwo : say("computer-strongest");
    });
    showChallenge();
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
  dialog.addEventListener("change", showChoices);
  field("target").addEventListener("input", showChoices);
  field("add-player").addEventListener("click", () => {
    const row = addSeat();
    showChoices();
    row.scrollIntoView({ block: "nearest" });
    if (field("add-player").hidden) row.children[1].focus();
  });

  let button = "";
  const fill = ({ target, variant, seats }) => {
    field("target").value = target;
    choose(field("variant"), variant);
    field("seats").replaceChildren();
    const count = Math.min(MAX_SEATS, Math.max(1, seats?.length || 2));
    for (let seat = 0; seat < count; seat++) addSeat(seats?.[seat]?.[0], seats?.[seat]?.[1]);
    showChoices();
  };
  field("computer").addEventListener("click", () => {
    const { target, variant, seats } = pig.readPrompt();
    const computer = seats.map(([, player]) => player).find((player) => player !== "human");
    const weakest = everyPlayer.options[1].value;
    // Quick Pig is too short for holding to matter.
    const longer = variant === "quick" && !target ? "classic" : variant;
    fill({ target, variant: longer, seats: [[seats[0][0]], ["", computer ?? weakest]] });
    field("target").value ||= field("target").placeholder;
    field("ok").focus();
    field("target").scrollIntoView({ block: "nearest" });
  });
  pig.readPrompt = () => ({
    button,
    target: field("target").value,
    variant: field("variant").value,
    seats: rows().map(({ children: [name, player] }) => [name.value, player.value]),
  });

  let asking = false;
  pig.ask = (form) => {
    if (dialog.open) return;
    if (form) fill(form);
    asking = true;
    dialog.showModal();
    if (field("target").hidden) field("ok").focus();
    else field("target").select();
  };
  pig.closePrompt = () => {
    asking = false;
    dialog.close();
    document.querySelector("#result:not([hidden]) .btn-rematch, .btn-roll").focus();
  };
  const answer = (how) => {
    if (!asking || (how === "cancel" && document.documentElement.dataset.state === "failed")) return; // one Escape can reach both
    pig.closePrompt();
    button = how;
    dialog.dispatchEvent(new Event("answer"));
  };
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    answer("ok");
  });
  // So that a presentation clicker can start a game.
  field("ok").addEventListener("keydown", ({ key }) => ["PageDown", "ArrowRight"].includes(key) && setTimeout(answer, 0, "ok"));
  field("cancel").addEventListener("click", () => answer("cancel"));
  dialog.addEventListener("cancel", () => answer("cancel"));
  // Browsers may close a dialog without a cancel event.
  dialog.addEventListener("close", () => dialog.open || answer("cancel"));

  // The first time, it shows what was last played here, and then what the link asks for.
  const settings = stored("settings");
  const { names, opponent } = settings; // as version 1 had them
  fill({ ...settings, target: "", ...(settings.version === 1 && { seats: [[names?.[0]], [names?.[1], opponent]] }) });
  const link = Object.fromEntries(new URLSearchParams(location.search));
  const players = link.seats?.split(",") ?? ("opponent" in link ? ["human", link.opponent] : []);
  const knowsPlayers = players.every((player) => offers(everyPlayer, player));
  const knowsRules = !("variant" in link) || offers(field("variant"), link.variant);
  const hasCode = /^#(code=|workshop$)/.test(location.hash);
  const { prompt: carried, caughtUp } = pig.carried;
  pig.linkIsUnknown = !(knowsRules && knowsPlayers) && !caughtUp && !hasCode; // a link's own text may define them
  const canSeat = knowsPlayers && players.length >= 1 && players.length <= MAX_SEATS;
  // Only to keep nonsense out of the field: Python reads the target, and says what it ignored.
  const plausible = (text = "") => /^0*[1-9]\d{0,5}(\D|$)|^1000000$/.test(text.replace(/[,. ](?=\d{3})/g, ""));
  const applyLink = ({ target, variant, seats }) => ({
    target: target || (plausible(link.target) ? link.target : ""),
    variant: offers(field("variant"), link.variant) ? link.variant : variant,
    seats: canSeat ? players.map((player, seat) => [seats[seat]?.[0], player]) : seats,
  });
  // What was typed is carried through a reload that the page makes for itself.
  fill(carried && !caughtUp ? carried : applyLink(carried ?? pig.readPrompt()));
  document.getElementById("coach").hidden = !(settings.coach && document.querySelector(".btn-coach")); // its room, so nothing moves later

  const root = document.documentElement;
  pig.canPaint.then(() => {
    const { over } = stored("game");
    const linked = ["variant", "target", "opponent", "first"].some((name) => name in link);
    const isOfferedOverAGame = (canSeat && "seats" in link) || (caughtUp && knowsRules && knowsPlayers);
    if (!carried?.button && !isOfferedOverAGame && (over === false || (over && !linked))) root.classList.add("resuming");
    else if (root.dataset.state === "loading" && !hasCode) pig.ask();
    if (carried?.button) answer(carried.button);
  });
}
