// Makes room for the coach at once if it is on, so that the table does not move when Python starts.
try {
  const isOn = JSON.parse(localStorage.getItem(`${pig.prefix}settings`)).coach;
  document.getElementById("coach").hidden = !(isOn && document.querySelector(".btn-coach"));
} catch {} // there are no settings to read
