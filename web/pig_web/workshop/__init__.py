"""The workshop. It is a download of its own, loaded only once it is needed."""
