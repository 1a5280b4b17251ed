// Makes room for the coach at once if it is on, so that the table does not move when Python starts.
if (pig.supported && document.querySelector(".btn-coach"))
  document.getElementById("coach").hidden = !pig.readStored("settings")?.includes('"coach": true');
