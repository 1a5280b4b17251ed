// The link ?daily shows a card for today's game.
if (pig.supported) {
  if (pig.readSetting("daily", () => true)) pig.link.card = "daily";

  // That game has no coach, so while it is being resumed the styles keep no room for one.
  const save = pig.readStored(pig.readStored("current"));
  document.documentElement.classList.toggle("resuming-daily", /"daily": [1-9]/.test(save));
}
