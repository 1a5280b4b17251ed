// The link ?daily shows a card for today's game, and ?daily=2027-01-05 for that day's.
if (pig.supported) {
  const HOUR = 3600 * 1000;
  const midnight = (date) => new Date(`${date}T00:00Z`);
  // A day begins first in Kiribati, 14 hours ahead of Greenwich. The last test is for "February 30".
  const hasBegun = (date) => midnight(date) > 0 && midnight(date) <= Date.now() + 14 * HOUR && midnight(date).toISOString().startsWith(`${date}T`);
  if (pig.readSetting("daily", (date) => date === "" || hasBegun(date))) pig.link.card = "daily";

  if (pig.link.asked.daily) {
    const start = midnight(pig.link.asked.daily);
    const now = new Date();
    pig.link.day = start / (24 * HOUR);
    const prompt = document.getElementById("prompt");
    prompt.classList.toggle("another-day", +start !== Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
    prompt.addEventListener("choices", () => {
      const inWords = start.toLocaleDateString(document.documentElement.lang || undefined, { dateStyle: "full", timeZone: "UTC" });
      document.getElementById("prompt-day").textContent = inWords;
    });
  }

  // That game has no coach, so while it is being resumed the styles keep no room for one.
  const save = pig.readStored(pig.readStored("current"));
  document.documentElement.classList.toggle("resuming-daily", /"daily": [1-9]/.test(save));
}
