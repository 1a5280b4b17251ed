// The class's checkbox is there for a game of rounds at one seat, and a link to such a game ticks it.
if (pig.supported) {
  const field = (name) => document.getElementById(`prompt-${name}`);
  if (pig.link.asked.seats === "human" && !pig.link.card) pig.link.ticked = ["for_a_class"];
  document.getElementById("prompt").addEventListener("choices", () => {
    field("class").parentElement.hidden = !field("target").hidden || field("seats").children.length > 1;
  });

  // A presentation clicker can start a game, too.
  field("ok").addEventListener("keydown", ({ key }) => ["PageDown", "ArrowRight"].includes(key) && setTimeout(pig.answer, 0, "ok"));
}
