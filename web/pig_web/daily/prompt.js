// The link ?daily shows a card for today's game.
if (pig.supported && pig.readSetting("daily", () => true)) pig.link.card = "daily";
