// Play the computer shows the face of the computer that is seated, or else of the weakest.
if (pig.supported) {
  const weakest = document.getElementById("prompt-seat").content.querySelector("select").options[1]?.value;
  document.getElementById("prompt").addEventListener("choices", () => {
    const seated = pig.readPrompt().seats.find(([, player]) => player !== "human");
    document.getElementById("prompt-computer").dataset.face = seated?.[1] ?? weakest;
  });
}
