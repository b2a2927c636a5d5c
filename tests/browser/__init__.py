"""The page in a real browser. Being a package lets the server and the browser stop when these tests end."""
