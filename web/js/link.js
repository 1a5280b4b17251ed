// Reads what the page's address asks for. Only this does so, since the prompt shows it before Python
// has loaded. Python takes `pig.link` from here, and explains whatever was ignored.
if (pig.supported) {
  pig.MAX_SEATS = 6;
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const bringsCode = /^#(code=|workshop)/.test(location.hash) && Boolean(document.querySelector(".btn-workshop"));
  // An id with a ~ is defined by the text that its link brings.
  const isIn = (select, id) => [...select.options].some(({ value }) => value === id) || (bringsCode && id.includes("~"));
  const isARuleSet = (id) => isIn(document.getElementById("prompt-variant"), id);
  const isAPlayer = (id) => isIn(document.getElementById("prompt-seat").content.querySelector("select"), id);
  const isWhole = (text) => /^\s*[-+]?\d{1,1000}\s*$/.test(text);
  // This only keeps nonsense out of the field. Python reads the number, as it does a typed one.
  const isATarget = (text) => /^\s*\+?(0*[1-9]\d{0,5}(\D|$)|1000000$|(?!\d)\p{Nd})/u.test(text.replace(/[,. ](?=\d{3})/g, ""));

  const link = (pig.link = { asked: {}, ignored: {}, players: [], card: "", bringsCode, caughtUp: Boolean(pig.carried.caughtUp) });
  // Files a setting under `asked` or `ignored`. A feature calls this for a setting of its own.
  pig.readSetting = (name, makesSense) => {
    if (name in query) link[makesSense(query[name]) ? "asked" : "ignored"][name] = query[name];
    return name in link.asked;
  };
  pig.readSetting("variant", isARuleSet);
  pig.readSetting("target", isATarget);
  if (pig.readSetting("opponent", isAPlayer)) link.players = ["human", query.opponent];
  if (pig.readSetting("seats", (seats) => seats.split(",").length <= pig.MAX_SEATS && seats.split(",").every(isAPlayer)))
    link.players = query.seats.split(",");
  pig.readSetting("first", (first) => isWhole(first) && first >= 0 && first < (query.seats ?? ",").split(",").length);
  pig.readSetting("seed", isWhole);

  // A newer version of the site may know a rule set or a player that this one does not.
  link.isUnknown = ["variant", "opponent", "seats"].some((name) => name in link.ignored) && !link.caughtUp && !bringsCode;
}
