"""The browser, apart from the DOM: storage, caches, timers and the address."""
