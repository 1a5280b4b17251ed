// Opens the prompt on a first visit, so that it can be answered while Python loads. For anyone who
// has played here, Python decides what to show. It is then nearly always stored, and starts quickly.
if (pig.supported) {
  const root = document.documentElement;
  const hasPlayedHere = ["current", "game", "settings"].some((key) => pig.readStored(key) !== null);

  // What was typed is carried through a reload that the page makes for itself.
  const { prompt: typed, caughtUp } = pig.carried;
  pig.fillPrompt(typed ?? pig.readPrompt(), !typed || caughtUp);

  pig.canPaint.then(() => {
    if (hasPlayedHere && !pig.link.opensAtOnce && !typed?.button) root.classList.add("resuming");
    else if (root.dataset.state === "loading" && !pig.link.bringsCode) pig.ask();
    if (typed?.button) pig.answer(typed.button);
  });
}
