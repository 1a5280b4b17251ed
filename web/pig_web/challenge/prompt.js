// A link with a whole game and a result, such as &beat=100,64,9, shows that result on a card.
if (pig.supported) {
  const { asked } = pig.link;
  const hasAResult = pig.readSetting("beat", (text) => /^\d{1,9},\d{1,9},\d{1,9}$/.test(text));
  if (hasAResult && asked.variant && asked.target && asked.seats) pig.link.card = "challenge";
  // It shows at once even over a saved game, unless that game has the same dice and so may be this one.
  const isBegun = pig.readStored(pig.readStored("current"))?.includes(`"seed": "${asked.seed}"`);
  pig.link.opensAtOnce = pig.link.card === "challenge" && !isBegun;

  const field = (name) => document.getElementById(`prompt-${name}`);
  document.getElementById("prompt").addEventListener("choices", () => {
    if (pig.link.card !== "challenge") return;
    const [score, rival, rounds] = asked.beat.split(",");
    const { name, help } = field("variant").selectedOptions[0].dataset;
    const hasATarget = !field("target").hidden;
    const lines = [hasATarget ? pig.say("played-to", { title: name, target: field("target").value }) : name, field("seated").textContent, help];
    if (pig.link.players.length === 1) {
      field("score").textContent = hasATarget ? pig.say("turns", { number: rounds }) : score;
    } else {
      field("score").textContent = pig.say("against", { score, rival });
      lines.unshift(pig.say("rounds", { number: rounds }));
    }
    field("game").textContent = lines.join("\n");
  });
}
